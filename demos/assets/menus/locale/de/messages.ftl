language = Deutsch
title = Nachteule
tagline = Ein langer Flug bis zum Morgen
play = Neuer Flug
continue = Fortsetzen
scores = Rangliste
settings = Einstellungen
quit = Beenden
back = Zurück
done = Fertig
sound = Ton
volume = Lautstärke
fullscreen = Vollbild
ask-name = Wie heißt du?
your-name = Dein Name
ask-quit = Den Nachthimmel verlassen?
stay = Bleiben
hello = Guten Abend, { $name }!
stars = { $count ->
    [one] ein Stern
   *[other] { $count } Sterne
}
rank = { $place }. Eule { $owl } · { stars }
