language = العربية
title = بومة الليل
tagline = رحلة طويلة حتى الصباح
play = رحلة جديدة
continue = متابعة
scores = الترتيب
settings = الإعدادات
quit = خروج
back = رجوع
done = تم
sound = الصوت
volume = مستوى الصوت
fullscreen = ملء الشاشة
ask-name = ما اسمك؟
your-name = اسمك
ask-quit = هل تريد مغادرة سماء الليل؟
stay = البقاء
hello = مساء الخير يا { $name }!
stars = { $count ->
    [one] نجمة واحدة
    [two] نجمتان
    [few] { $count } نجوم
   *[other] { $count } نجمة
}
rank = { $place }. البومة { $owl } · { stars }
