### Bulgarian. A language model wrote it, and no native speaker has checked it. See en.ftl for notes.
###
### A name is always a subject or stands alone, and its verb has no gender. No cell, and no number above 4, follows
### "с" or "в", which would be "със" or "във" before some.

language = Български
list = { $others } и { $last }
game =
    { $game ->
       *[tonga] Тонга
        [balls] Веселите топчета
    }
pass = пас
# The last three are the Cyrillic letters that look like the files a, c and e.
typed-words =
    наляво = left, ляво = left, надясно = right, дясно = right, нагоре = up, надолу = down,
    пас = pass, а = a, с = c, е = e

## Why a move was refused

at-move = ход { $number }
unreadable-move = не разбирам хода { $input }: { $why }
notation-of-tonga = ходът е две полета с латински букви, първо това на белия камък, например 'e5,e6'
notation-of-balls = ходът е ред и посока ('4 наляво' или '4L'), колона с латинска буква и посока ('d нагоре' или 'dU'), или 'пас'
ways-of-a-rank = ред се избутва наляво (L) или надясно (R), а не нагоре или надолу
ways-of-a-file = колона се избутва нагоре (U) или надолу (D), а не наляво или надясно

illegal-move = ходът { $input } не е позволен: { $why }
illegal-action = действието { $input } не е позволено: { $why }
out-of-range = действията са от 0 до { $last }
game-over = играта свърши
other-game = това е ход от друга игра
cell-off-board = { $cell } е извън дъската { $size }x{ $size }
partner-off-board = камъкът до { $cell } би бил извън дъската
occupied = полето { $cell } е заето
same-cell = двата камъка трябва да са на различни полета
not-touching = двата камъка трябва да се допират със страна или с ъгъл
not-side-by-side = двата камъка трябва да се допират със страна
line-off-board = тази линия е извън дъската { $size }x{ $size }
moves-nothing = това избутване не премества нито едно топче
must-collect = това избутване не събира нищо, а има друго, което събира
second-must-collect = второто от двете избутвания трябва да събере топчета
no-second-push = това избутване не събира нищо, а и след него няма избутване, което събира
no-claims = пас има само в игра със заявки
passed-already = всички пасуваха, затова играчът, който е на ред, не може да пасува пак
pass-in-double-push = не можеш да се откажеш от двойното избутване

## What a seat or a bot is called

white-player = Белият
black-player = Черният
numbered-player = Играч { $number }
level-bot = Бот ниво { $level }
named-bot =
    { $bot ->
        [random] Случаен бот
        [greedy] Лаком бот
        [mcts] Бот MCTS
       *[expert] Бот експерт
    }
numbered-bot = { $title } ({ $number })

## In a picture

picture-title = { game }, резултат { $scores }
seat-to-move = на ход
seat-wins = печели
seat-draws = наравно

## A position

points =
    { $count ->
        [one] { $count } точка
       *[other] { $count } точки
    }
# Neuter, for топче.
color =
    { $color ->
        [white] бяло
        [black] черно
       *[red] червено
        [orange] оранжево
        [yellow] жълто
        [green] зелено
        [blue] синьо
        [violet] лилаво
        [cyan] светлосиньо
        [pink] розово
    }
color-plural =
    { $color ->
        [white] бели
        [black] черни
       *[red] червени
        [orange] оранжеви
        [yellow] жълти
        [green] зелени
        [blue] сини
        [violet] лилави
        [cyan] светлосини
        [pink] розови
    }
# For камък and остров.
color-masculine =
    { $color ->
       *[white] бял
        [black] черен
    }
color-definite =
    { $color ->
       *[white] белия
        [black] черния
    }
balls-of-a-color =
    { $count ->
        [one] { $count } { color }
       *[other] { $count } { color-plural }
    }
balls-held =
    { $count ->
        [one] { $count } топче
       *[other] { $count } топчета
    }
islands-held =
    { $count ->
        [0] нито един остров
        [one] остров от { $sizes }
       *[other] острови от { $sizes }
    }
with-head-start = { $held } (плюс аванс { $points })

task-place = Сложи бял камък, а после черен до него.
task-push = Избутай ред или колона, за да се допрат топчета от един цвят.
task-double-push = С едно избутване не се събира нищо, затова направи две поред.
task-second-push = Направи второто избутване. То трябва да събере топчета.
task-claim = Ходът е пропуснат. Заяви го с избутване, което събира, или пасувай и ти.
task-forced = Всички пасуваха, затова този път трябва да избуташ.

## Who won

wins = { $winner } печели
wins-on-tie-break = { $winner } печели по допълнителен показател
share-the-win = { $winners } си поделят победата
all-draw = Равенство

## Why

won-by-islands = { $points } срещу { $others }. Победителят има { $won }, а противникът – { $lost }.
won-by-triples = { $points } срещу { $others }, по една точка за всеки три топчета от един цвят.
won-with-head-starts = { $points } срещу { $others }, по една точка за всеки три топчета от един цвят, при аванси { $starts }.
level-without-tie-break = И двамата имат по { $points }, а тези правила нямат допълнителен показател.
level-so-second-player = И двамата имат по { $points }, затова според тези правила печели вторият играч.
level-on-every-island = И двамата имат по { $points }, а и всички останали острови са равни.
level-so-island = И двамата имат по { $points }, затова решава { $island }: { $won } на { $lost }.
level-on-balls = По { $points } и по { $balls }.
level-so-balls = По { $points }, затова решава броят на топчетата: { $most } срещу { $others }.
nth-island =
    { $place ->
        [1] най-големият остров
        [2] вторият остров
        [3] третият остров
        [4] четвъртият остров
        [5] петият остров
        [6] шестият остров
        [7] седмият остров
        [8] осмият остров
       *[other] остров номер { $place }
    }

agreed = Играчите се споразумяха.
left =
    { $count ->
        [one]
            { $reason ->
               *[resignation] { $players } се предаде
                [time] { $players } остана без време
                [forfeit] { $players } загуби служебно
            }
       *[other]
            { $reason ->
               *[resignation] { $players } се предадоха
                [time] { $players } останаха без време
                [forfeit] { $players } загубиха служебно
            }
    }
left-the-others =
    { $others ->
        [1] { $left }.
       *[other] { $left }, а останалите се класират по досегашния резултат.
    }

## A game in a list of games

summary =
    { game }, { $players }, { $moves ->
        [one] { $moves } ход
       *[other] { $moves } хода
    }: { $scores }. { $end }.
versus = { $first } – { $second }
unfinished = Недовършена
ended-early =
    { $reason ->
       *[resignation] { $headline } след предаване
        [time] { $headline } по време
        [forfeit] { $headline } служебно
        [agreement] { $headline } по споразумение
    }

## What a move does. The two clauses are two sentences, so that no comma depends on the first.

one-reason = Този ход { $first }.
two-reasons = Този ход { $first }. Освен това { $second }.

only-move = е единственият възможен
ends-game = завършва играта
starts-island =
    { $sides ->
        [0] слага { color-masculine } камък на { $cell }
       *[other] започва { color-masculine } остров на { $cell } с { free-sides }
    }
grows-island = уголемява { color-masculine } остров до { $size } камъка
joins-islands = свързва { $count } { color-plural } острова в общ остров от { $size } камъка
prepares-join = подготвя свързване на { color-plural } острови през { $cell } в общ остров от { $size } камъка
blocks-island = заема { $cell }, където { color-masculine } камък би образувал остров от { $size } камъка
isolates-stone =
    { $sides ->
        [0] затваря { color-definite } камък на { $cell }
       *[other] оставя { color-definite } камък сам на { $cell } с { free-sides }
    }
free-sides =
    { $sides ->
        [one] { $sides } свободна страна
       *[other] { $sides } свободни страни
    }
wastes-stone = слага { color-definite } камък на { $cell }, където не носи точки
takes-balls =
    { $points ->
        [0] взема { $balls }
        [one] взема { $balls }, което носи { $points } точка
       *[other] взема { $balls }, което носи { $points } точки
    }
prepares-push = подготвя хода { $push }, който { takes-balls }
leaves-no-point = не оставя на следващия играч избутване, което носи точка
leaves-balls = оставя на следващия играч най-много { $most } топчета
moves-again = оставя на ход същия играч
passes = оставя избутването на другите

## What to expect after a hint

proven-win = При най-добра игра така се печели.
proven-draw = При най-добра игра така се стига до равенство.
proven-loss = При най-добра игра така се губи.
final-win = Това е победа.
final-draw = Това е равенство.
final-loss = Това е загуба.
best-try = Това е най-добрият ти шанс тук.
another-try = Струва си да опиташ и този ход.
chances = С този ход шансовете ти са около { $percent }%.

## A comment on a move

scored = Това носи { $points }.
was-forced = Друг ход няма.
was-best = Това е най-добрият ход.
was-good = Това е добър ход, както и { $best }.
other-was-better =
    { $points ->
        [0] По-добър ход е { $best }.
       *[other] Ходът { $best } е по-добър с { about-points }.
    }
about-points =
    { $points ->
        [one] около { $points } точка
       *[other] около { $points } точки
    }
gave-island = Така се получава { color-masculine } остров от { $size } камъка.
left-points =
    { $points ->
        [one] Така следващият играч може да спечели точка.
       *[other] Така следващият играч може да спечели { $points } точки.
    }
left-balls = Така следващият играч може да вземе { $most } топчета.
better-score = Резултатът става { $own } на { $other }, а не { $own_played } на { $other_played }.
gain-comes-later = Разликата личи чак по-нататък в играта.

## A review as text

legend-of-stones = Ключови моменти. На всяка дъска по-добрият ход е в скоби.
legend-of-pushes = Ключови моменти. На всяка дъска стрелка показва по-доброто избутване.
key-moment = Ход { $number }: { $comment }
no-key-moments = Браво! Нямаше големи грешки.
experts-play-on = Числата важат, ако нататък играят експерти.
every-move = За всички ходове: { $how }
progress-unit = хода
label =
    { $label ->
       *[best] най-добър
        [good] добър
        [mistake] грешка
        [blunder] груба грешка
    }
columns-of-moves = играч | ход | преднина | стойност | оценка | по-добър | загубени точки | загуба
columns-of-players = играч | грешки | груби грешки | загубени точки
course-of-two = Крайната преднина в точки, до която биха стигнали експерти след всеки ход (вляво води { $left }, вдясно води { $right }):
course-of-several = Крайната преднина в точки, до която биха стигнали експерти след всеки ход (за този, който го е направил):

## A review as a chart

plot-of-two = Над 0 води { $above }, под 0 води { $below }
plot-of-several = Изгледите на всеки играч
plot-margin = Очаквана преднина в точки
plot-value =
    Очакван резултат
    между експерти
plot-moves = След ход

## A move as it is played

played =
    { $taken ->
        [0] { $player } играе { $played }.
       *[other] { $player } играе { $played } и взема { $haul }.
    }
passed = { $player } пасува.

## Half of a puzzle's move

clue-of-cell = Белият камък отива на { $cell }.
clue-of-rank = Избутай ред { $rank }.
clue-of-file = Избутай колона { $file }.
clue-of-pass = Никое избутване не печели.

## How strong a bot is

strength =
    { $bot ->
        [random] най-лесен
        [greedy] елементарен
        [mcts] пресмята
        [1] за малко дете
        [2] начинаещ
        [3] лесен
        [4] любител
        [5] стабилен
        [6] напреднал
        [7] силен
        [8] много силен
        [9] майстор
       *[other] най-силен
    }

## The terminal

command =
    { $command ->
       *[help] помощ
        [hint] съвет
        [moves] ходове
        [undo] назад
        [redo] напред
        [review] разбор
        [all] всичко
        [board] дъска
        [save] запази
        [resign] предавам се, предавам
        [quit] изход
        [solution] решение
    }
example-move =
    { $game ->
       *[tonga] 'e5 e6' (първо белия камък)
        [balls] '4 наляво' или 'd надолу'
    }
welcome = Напиши ход, например { example-move }. За командите напиши 'помощ'.
help =
    Напиши ход като { example-move } или:
      съвет          предлага ходове и казва защо
      ходове         изброява позволените ходове
      назад, напред  връща последния ти ход; изиграва го пак
      разбор         показва ключовите моменти; 'разбор всичко' – всеки ход
      дъска          показва дъската отново
      запази [ФАЙЛ]  запазва играта; 'запази! ФАЙЛ' заменя съществуващ файл
      предавам се    прекратява играта; 'назад' отменя това
      изход          спира играта
prompt-at-the-end = разбор, запази ФАЙЛ, назад или изход
best-first = Най-добрият ход е пръв:
took-back = Върнато: { $events }.
played-again = Изиграно отново: { $events }.
the-ending = краят на играта
nothing-to-undo = нямаш ход, който да върнеш
nothing-to-redo = няма върнат ход
nothing-to-review = още няма ходове за разбор
say-where = кажи къде, например 'запази игра.txt'
saved = Играта е запазена като { $file }.
file-exists = { $file } вече съществува; 'запази! { $file }' го заменя
cannot-save = играта не може да се запази като { $file }: { $cause }
kept-copy = { $file } може да съдържа и друго освен играта, затова е запазен като { $copy }.
to-go-on = За да продължиш: { $command }
unsaved = Тази игра не е във файл. Ето записа ѝ за 'tonga-balls resume' или 'tonga-balls replay':
rescued = Играта е запазена като { $file }.
puzzle-task = { $player } има точно един печеливш ход. Напиши го или напиши 'съвет' или 'решение'.
puzzle-missed = { $played } не печели. Опитай пак.
puzzle-solved = { $played } печели. Играта може да продължи така: { $line }

## The page: buttons and labels. Its messages may have values, but no variants.

page-title = Тонга и топчета
page-language = Език
page-puzzle-of-the-day = Задачата на деня
page-puzzle = Задача
page-rules = Правила
page-new-game = Нова игра
page-marks = Знаците на дъската
page-key-moments = Ключови моменти
page-all-moves = Всички ходове
page-no-moments = В тази игра няма ключов момент за разглеждане. Браво!
page-undo = Върни
page-redo = Повтори
page-hint = Съвет
page-review = Разбор
page-back-to-review = Обратно към разбора
page-pass = Пас
page-again = Играй пак
page-resume = Обратно към играта
page-type-a-move = Напиши ход
page-type-tonga = напр. e5 e6
page-type-balls = напр. 4L
page-difficulty = Трудност
page-easy = Лесна
page-medium = Средна
page-hard = Трудна
page-next-puzzle = Друга задача
page-moves = Ходове
page-no-moves = Още няма.
page-show-start = Покажи началото
page-show-before = Покажи предишния ход
page-show-next = Покажи следващия ход
page-best = най-добър
page-good = добър
page-mistake = грешка
page-blunder = груба грешка
page-resign = Предавам се
page-resign-as = Предавам се ({ $player })
page-copy = Копирай връзката
page-download = Изтегли
page-open = Отвори файл
page-show-legal = Показвай позволените ходове
page-retry = Опитай пак
page-close = Затвори
page-cancel = Отказ

## The page: a new game

page-game = Игра
page-tonga = Тонга
page-balls = Веселите топчета
page-about-tonga = Слагай и двата цвята, но направи своите острови по-големи.
page-about-balls = Избутай ред или колона и събери еднаквите топчета.
page-players = Играчи
page-board = Дъска
page-board-with-colors = { $size } × { $size }, { $colors } цвята
page-colors = Цветове
page-claims = Заявки: играч може да пасува, а другите могат да избутат вместо него
page-white = { white-player }
page-black = { black-player }
page-player = { numbered-player }
page-person = Човек
page-level = Ниво { $level } ({ $strength })
page-name = Име
page-name-of = Име на играч { $number }
page-head-starts = Аванс в точки
page-too-many-points = Авансът е от 0 до { $most } точки.
page-board-and-scoring = Дъска и точкуване
page-islands = Острови, които се броят
page-scoring = Точки
page-sum = Сбор
page-squares = Сбор от квадрати
page-product = Произведение
page-ties = При равни точки
page-tie-by-island = Следващ остров
page-tie-draws = Равенство
page-tie-for-black = Черният печели
page-diagonal = Двата камъка от един ход може да се допират с ъгъл
page-no-diagonal = Двата камъка от един ход трябва да се допират със страна
page-start = Започни

## The page: the rules. These may have <b> and <kbd>.

page-how-to-play = Как се играе
page-tonga-sides = Белите острови са на единия играч, а черните – на другия.
page-tonga-move = Който е на ход, слага <b>два</b> камъка: първо бял, а после черен, който го допира със страна или с ъгъл.
page-tonga-island = <b>Остров</b> е група камъни от един цвят, които се допират със страна. Допирът с ъгъл не се брои.
page-tonga-score = Когато няма място за нова двойка, всеки събира размерите на <b>трите си най-големи</b> острова. Дъската ги огражда и показва размерите им.
page-tonga-ties = При равни точки решава четвъртият остров, после петият и така нататък.
page-balls-push = <b>Избутай</b> ред или колона със стрелка или с плъзгане. Всички топчета там се плъзгат, докъдето могат.
page-balls-collect = След избутването топчета от един цвят трябва да се допрат със страна. <b>Събираш</b> всяко топче, което се допира до топче от същия цвят.
page-balls-double = Ако никое избутване не събира, правиш <b>две</b> поред и второто трябва да събере. Когато и това е невъзможно, играта свършва.
page-balls-score = Всеки <b>три топчета от един цвят</b> носят точка. При равни точки печели играчът с най-много топчета. В тавата кръгчетата под всеки цвят показват колко топчета остават до следващата точка.
page-balls-claims = В игра със <b>заявки</b> можеш да пасуваш. Тогава другите един след друг могат да избутат и да задържат събраното. Ако всички пасуват, трябва да избуташ ти.
page-own-options = Тази игра има свои настройки. { $options }.
page-keys = Клавиши
page-about-keys = С <kbd>Tab</kbd> стигаш до дъската, със стрелките се движиш по нея, с <kbd>Enter</kbd> играеш. <kbd>U</kbd> върни, <kbd>Y</kbd> повтори, <kbd>H</kbd> съвет, <kbd>P</kbd> пас, <kbd>N</kbd> нова игра, <kbd>R</kbd> правила; <kbd>,</kbd> и <kbd>.</kbd> прелистват ходовете. Клавишите работят и на кирилица.

## The page: links and files

page-copy-this = Копирай тази връзка
page-link-restores = Тя възстановява играта ход по ход.
page-link = Връзка
page-copied = Връзката е копирана. { page-link-restores }
page-bad-link = В тази връзка няма игра: { $cause }
page-which-game = Коя игра?
page-cannot-open = Файлът { $file } не може да се отвори: { $cause }
page-unreadable = Не може да се прочете: { $cause }
page-no-server = Сървърът не отговаря. Работи ли още tonga-balls serve?
page-server-busy = Сървърът не може да отговори сега: { $cause }

## The page: how the game stands

page-pass-move = { pass }
page-to-move = { $player } е на ход
page-thinking = { $player } мисли
page-bot-failed = Този бот не можа да направи ход.
page-game-begins = Играта започва.
page-played = { $player } изигра { $played }.
page-took = { $player } изигра { $played } и взе { $haul }.
page-passed = { $player } пасува.
page-looking = Търся добър ход…
page-try = { $player } е на ход: опитай { $played }
page-the-start = Началото
page-after-move = След ход { $number } от { $count }
page-may-vary = Тук { $player } може да опита друг ход.
page-is-to-move = { $player } е на ход.
page-reviewing = Правя разбор на играта…
page-moment-of = Ключов момент { $number } от { $count }
page-move-of = Ход { $number } от { $count }
page-mark-played = Изигран: { $played }
page-mark-better = По-добър: { $played }
page-no-push = пас, без избутване
page-setting-puzzle = Подготвям задача…
page-puzzle-for = Задача: { $player } е на ход
page-find-it = Само един ход печели. Намери го.
page-does-not-win = { $played } не печели
page-try-another = Върни хода и опитай друг.
page-is-the-move = { $played } е верният ход
page-now-win = Сега спечели играта. { $task }
page-well-found = Браво!

## The page: for screen readers

page-numbered-move = Ход { $number }: { $told }
page-chart = Преднината в точки след всеки ход
page-tray = Тава: { $balls }
page-empty-tray = Тава: празна
page-empty = празно
page-white-stone = бял камък
page-black-stone = черен камък
page-stone-chosen = избрано за белия камък
page-place-black = сложи черния камък тук
page-push-left = Избутай ред { $line } наляво
page-push-right = Избутай ред { $line } надясно
page-push-up = Избутай колона { $line } нагоре
page-push-down = Избутай колона { $line } надолу
