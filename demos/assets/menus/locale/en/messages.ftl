language = English
title = Night Owl
tagline = A long flight to the morning
play = New flight
continue = Continue
scores = Rankings
settings = Settings
quit = Quit
back = Back
done = Done
sound = Sound
volume = Volume
fullscreen = Full screen
ask-name = What is your name?
your-name = Your name
ask-quit = Leave the night sky?
stay = Stay
hello = Good evening, { $name }!
stars = { $count ->
    [one] one star
   *[other] { $count } stars
}
rank = { $place }. Owl { $owl } · { stars }
