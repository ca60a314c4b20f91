### English. The code asks for each message by its name. To add a language, copy this file to one
### that is named by the language's code, and translate it. A message may use others of its file.

language = English
# $others is all but the last, between commas. $initial is the last one's first letter, in lower case.
list = { $others } and { $last }
# $game is tonga or balls.
game =
    { $game ->
       *[tonga] Tonga
        [balls] Balls
    }
pass = pass
# What a player may type in a move, and its notation, as in "izquierda = left, paso = pass".
typed-words = { "" }

## Why a move was refused. $input is what was given, in quotes.

at-move = move { $number }
unreadable-move = cannot read the move { $input }: { $why }
notation-of-tonga = a move is two cells, the white stone's first, such as 'e5,e6'
notation-of-balls = a move is a rank with L or R ('4L'), a file with U or D ('dU'), or 'pass'
ways-of-a-rank = a rank is pushed left or right (L or R), not up or down
ways-of-a-file = a file is pushed up or down (U or D), not left or right

illegal-move = the move { $input } is illegal: { $why }
illegal-action = the action { $input } is illegal: { $why }
out-of-range = actions go from 0 to { $last }
game-over = the game is over
other-game = it is a move of another game
cell-off-board = { $cell } is off the { $size }x{ $size } board
partner-off-board = the stone beside { $cell } would be off the board
occupied = { $cell } is not empty
same-cell = the two stones need two different cells
not-touching = the two stones must touch by a side or a corner
not-side-by-side = the two stones must touch by a side
line-off-board = that line is off the { $size }x{ $size } board
moves-nothing = the push moves no ball
must-collect = the push collects nothing, and another push would
second-must-collect = the second push of a double push must collect
no-second-push = the push collects nothing, and no second push would collect after it
no-claims = passing needs the option claims=True
passed-already = all have passed, so the turn's owner may not pass again
pass-in-double-push = a double push cannot be declined

## What a seat is called where it has no name, and what a bot is called. Records hold the English.

white-player = White
black-player = Black
numbered-player = Player { $number }
level-bot = Level { $level } bot
named-bot =
    { $bot ->
        [random] Random bot
        [greedy] Greedy bot
        [mcts] MCTS bot
       *[expert] Expert bot
    }
numbered-bot = { $title } { $number }

## In a picture

picture-title = { game }, scores { $scores }
seat-to-move = to move
seat-wins = wins
seat-draws = draws

## A position

points =
    { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
color =
    { $color ->
        [white] white
        [black] black
       *[red] red
        [orange] orange
        [yellow] yellow
        [green] green
        [blue] blue
        [violet] violet
        [cyan] cyan
        [pink] pink
    }
balls-of-a-color = { $count } { color }
balls-held =
    { $count ->
        [one] { $count } ball
       *[other] { $count } balls
    }
islands-held =
    { $count ->
        [0] no island
        [one] an island of { $sizes }
       *[other] islands of { $sizes }
    }
with-head-start = { $held }, plus { $points }

task-place = Place a white stone, then a black one next to it.
task-push = Push a line so that balls of one colour touch.
task-double-push = No single push collects, so make two in a row.
task-second-push = Make the second push, which must collect.
task-claim = The turn was passed. Claim it with a push that collects, or pass too.
task-forced = Everyone passed, so this time a push must be made.

## Who won

wins = { $winner } wins
wins-on-tie-break = { $winner } wins on the tie-break
share-the-win = { $winners } share the win
all-draw = A draw

## Why. $points is the winner's score in words, and $others lists the others' scores.

won-by-islands = { $points } to { $others }, with { $won } against { $lost }.
won-by-triples = { $points } to { $others }, at a point for every three balls of one colour.
won-with-head-starts = { $points } to { $others }, at a point for every three balls of one colour, with head starts of { $starts }.
level-without-tie-break = Level on { $points }, and these rules have no tie-break.
level-so-second-player = Level on { $points }, so the second player wins, as these rules say.
level-on-every-island = Level on { $points } and on every further island.
level-so-island = Level on { $points }, so { $island } decides: { $won } to { $lost }.
level-on-balls = Level on { $points } and on { $balls }.
level-so-balls = Level on { $points }, so the number of balls decides: { $most } to { $others }.
nth-island =
    { $place ->
        [1] the largest island
        [2] the second island
        [3] the third island
        [4] the fourth island
        [5] the fifth island
        [6] the sixth island
        [7] the seventh island
        [8] the eighth island
       *[other] island { $place }
    }

agreed = The players agreed to it.
# $count is the number of $players.
left =
    { $reason ->
       *[resignation] { $players } resigned
        [time] { $players } ran out of time
        [forfeit] { $players } forfeited
    }
# $others is the number of seats that stayed.
left-the-others =
    { $others ->
        [1] { $left }.
       *[other] { $left }, and the others rank as they stand.
    }

## A game in a list of games

summary =
    { game }, { $players }, { $moves ->
        [one] { $moves } move
       *[other] { $moves } moves
    }: { $scores }. { $end }.
versus = { $first } v { $second }
unfinished = Unfinished
ended-early =
    { $reason ->
       *[resignation] { $headline } by resignation
        [time] { $headline } on time
        [forfeit] { $headline } by forfeit
        [agreement] { $headline } by agreement
    }

## What a move does. Each is a clause of the first two messages.

one-reason = It { $first }.
two-reasons = It { $first }, and { $second }.

only-move = is the only move
ends-game = ends the game
starts-island =
    { $sides ->
        [0] puts a { color } stone on { $cell }
       *[other] starts a { color } island on { $cell }, with { free-sides }
    }
grows-island = grows a { color } island to { $size } stones
joins-islands = joins { $count } { color } islands into an island of { $size } stones
prepares-join = gets ready to join { color } islands on { $cell }, into an island of { $size } stones
blocks-island = takes { $cell }, where a { color } stone would make an island of { $size }
isolates-stone =
    { $sides ->
        [0] shuts in the { color } stone on { $cell }
       *[other] leaves the { color } stone alone on { $cell }, with { free-sides }
    }
free-sides =
    { $sides ->
        [one] { $sides } free side
       *[other] { $sides } free sides
    }
wastes-stone = puts the { color } stone on { $cell }, where it gains no point
takes-balls =
    { $points ->
        [0] takes { $balls }
        [one] takes { $balls }, for { $points } point
       *[other] takes { $balls }, for { $points } points
    }
prepares-push = prepares { $push }, which { takes-balls }
leaves-no-point = leaves the next player no push that scores
leaves-balls = leaves the next player at most { $most } balls
moves-again = is followed by the same player's own turn
passes = leaves the push to the others

## What to expect after a hint

proven-win = With best play, that wins.
proven-draw = With best play, that ends in a draw.
proven-loss = With best play, that loses.
final-win = That wins the game.
final-draw = That ends in a draw.
final-loss = That loses the game.
best-try = That is your best try here.
another-try = That is worth a try too.
chances = Your chances are then about { $percent }%.

## A comment on a move. It follows the sentence that says what was played.

scored = That scores { $points }.
was-forced = There is no other move.
was-best = That is the best move.
was-good = That is good, and so is { $best }.
other-was-better =
    { $points ->
        [0] A better move is { $best }.
       *[other] A better move is { $best }, by { about-points }.
    }
about-points =
    { $points ->
        [one] about { $points } point
       *[other] about { $points } points
    }
gave-island = That makes a { color } island of { $size } stones.
left-points =
    { $points ->
        [one] The next player can then win a point.
       *[other] The next player can then win { $points } points.
    }
left-balls = The next player can then take { $most } balls.
better-score = The score is then { $own } to { $other }, and not { $own_played } to { $other_played }.
gain-comes-later = The difference shows only later in the game.

## A review as text

legend-of-stones = Key moments. Each board has the better move in brackets.
legend-of-pushes = Key moments. Each board has an arrow by the better push.
key-moment = Move { $number }: { $comment }
no-key-moments = Well played: no move gave much away.
experts-play-on = The figures assume that experts play on.
# $how is a command or a call.
every-move = For every move: { $how }
progress-unit = moves
label =
    { $label ->
       *[best] best
        [good] good
        [mistake] mistake
        [blunder] blunder
    }
# The headings of two tables, between bars.
columns-of-moves = player | move | margin | value | label | better | points lost | loss
columns-of-players = player | mistakes | blunders | points lost
course-of-two = The final lead in points that experts would reach after each move ({ $left } to the left, { $right } to the right):
course-of-several = The final lead in points that experts would reach after each move (the mover's):

## A review as a chart

plot-of-two = { $above } (above 0) against { $below }
plot-of-several = Each seat's outlook
plot-margin = Expected final lead in points
plot-value =
    Expected return
    if experts play on
plot-moves = After move

## A move as it is played. $taken is the number of balls in its $haul.

played =
    { $taken ->
        [0] { $player } plays { $played }.
       *[other] { $player } plays { $played } and takes { $haul }.
    }
passed = { $player } passes.

## Half of a puzzle's move

clue-of-cell = The white stone goes on { $cell }.
clue-of-rank = Push row { $rank }.
clue-of-file = Push column { $file }.
clue-of-pass = No push wins.

## How strong a bot is, by its name or its level

strength =
    { $bot ->
        [random] easiest
        [greedy] simple
        [mcts] searches
        [1] for a small child
        [2] beginner
        [3] easy
        [4] casual
        [5] steady
        [6] keen
        [7] strong
        [8] very strong
        [9] master
       *[other] strongest
    }

## The terminal

# What a player types, with any other forms after commas. The English words work in every language.
command =
    { $command ->
       *[help] help
        [hint] hint
        [moves] moves
        [undo] undo
        [redo] redo
        [review] review
        [all] all
        [board] board
        [save] save
        [resign] resign
        [quit] quit
        [solution] solution
    }
example-move =
    { $game ->
       *[tonga] 'e5 e6', white first
        [balls] '4L' or 'd down'
    }
welcome = Type a move like { example-move }, or 'help'.
help =
    Type a move like { example-move }, or:
      hint          suggest moves, and say why
      moves         list the legal moves
      undo, redo    take back your last move; play it again
      review        show the key moments; 'review all' shows every move
      board         show the board again
      save [FILE]   save the game; 'save! FILE' replaces a file that is there
      resign        give the game up; undo takes that back
      quit          stop playing
prompt-at-the-end = review, save FILE, undo or quit
best-first = The best move comes first:
took-back = Took back { $events }.
played-again = Played { $events } again.
the-ending = the ending
nothing-to-undo = there is no move of yours to take back
nothing-to-redo = no move has been taken back
nothing-to-review = there is no move to review yet
say-where = say where, like 'save game.txt'
saved = Saved to { $file }.
file-exists = { $file } is there already; 'save! { $file }' replaces it
cannot-save = cannot save to { $file }: { $cause }
kept-copy = { $file } may hold more than its game, so it is kept as { $copy }.
to-go-on = To go on: { $command }
unsaved = This game is in no file. Here is its record, for resume or replay:
rescued = The game is saved as { $file }.
puzzle-task = { $player } has exactly one move that wins. Type it, 'hint' or 'solution'.
puzzle-missed = { $played } does not win. Try again.
puzzle-solved = { $played } wins. The game may go on: { $line }

## The page: buttons and labels. Its messages may have values, but no variants.

page-title = Tonga & Balls
page-language = Language
page-puzzle-of-the-day = The puzzle of the day
page-puzzle = Puzzle
page-rules = Rules
page-new-game = New game
page-marks = The marks on the board
page-key-moments = Key moments
page-all-moves = All moves
page-no-moments = This game has no key moment to go over. Well played!
page-undo = Undo
page-redo = Redo
page-hint = Hint
page-review = Review
page-back-to-review = Back to the review
page-pass = Pass
page-again = Play again
page-resume = Back to the game
page-type-a-move = Type a move
page-type-tonga = or type e5 e6
page-type-balls = or type 4 left
page-difficulty = Difficulty
page-easy = Easy
page-medium = Medium
page-hard = Hard
page-next-puzzle = Next puzzle
page-moves = Moves
page-no-moves = None yet.
page-show-start = Show the start
page-show-before = Show the move before
page-show-next = Show the next move
page-best = best
page-good = good
page-mistake = mistake
page-blunder = blunder
page-resign = Resign
page-resign-as = Resign as { $player }
page-copy = Copy link
page-download = Download
page-open = Open a file
page-show-legal = Show legal moves
page-retry = Try again
page-close = Close
page-cancel = Cancel

## The page: a new game

page-game = Game
page-tonga = Tonga
page-balls = Balls
page-about-tonga = Place both colours, and grow the larger islands.
page-about-balls = Push a line, and collect the colours that touch.
page-players = Players
page-board = Board
page-board-with-colors = { $size } × { $size }, { $colors } colours
page-colors = Colours
page-claims = Claims: a player may pass, and the others may take the push
page-white = { white-player }
page-black = { black-player }
page-player = { numbered-player }
page-person = A person
page-level = Level { $level } ({ $strength })
page-name = Name
page-name-of = Name of player { $number }
page-head-starts = Head starts, in points
page-too-many-points = A head start is from 0 to { $most } points.
page-board-and-scoring = Board and scoring
page-islands = Islands that score
page-scoring = Score
page-sum = Sum of sizes
page-squares = Sum of squares
page-product = Product of sizes
page-ties = On equal scores
page-tie-by-island = Next island
page-tie-draws = A draw
page-tie-for-black = Black wins
page-diagonal = A move's two stones may touch by a corner
page-no-diagonal = A move's two stones must touch by a side
page-start = Start

## The page: the rules. These may have <b> and <kbd>.

page-how-to-play = How to play
page-tonga-sides = One player owns the white islands, the other the black ones.
page-tonga-move = Whoever moves places <b>two</b> stones: first a white one, then a black one that touches it by a side or a corner.
page-tonga-island = An <b>island</b> is stones of one colour joined by their sides. Corners do not join.
page-tonga-score = When no pair fits, each player adds up their <b>three largest</b> islands. The board outlines them and shows their sizes.
page-tonga-ties = On equal scores the fourth island decides, then the fifth, and so on.
page-balls-push = <b>Push</b> a row or a column with an arrow, or by a swipe. All its balls slide as far as they can.
page-balls-collect = The push must make balls of one colour touch by a side. You <b>collect</b> every ball that then touches its own colour.
page-balls-double = If no push collects, you make <b>two</b> in a row, and the second must collect. When even that is impossible, the game ends.
page-balls-score = Every <b>three balls of one colour</b> score a point. On equal points, the player with the most balls wins. In a tray, the dots under each colour show the way to the next three.
page-balls-claims = With <b>claims</b> you may pass. The others, in turn, may then make a push and keep what it collects. If all pass, you must push.
page-own-options = This game has options of its own. { $options }.
page-keys = Keys
page-about-keys = <kbd>Tab</kbd> to the board, the arrow keys to move on it, <kbd>Enter</kbd> to play. <kbd>U</kbd> undo, <kbd>Y</kbd> redo, <kbd>H</kbd> hint, <kbd>P</kbd> pass, <kbd>N</kbd> new game, <kbd>R</kbd> rules, <kbd>,</kbd> and <kbd>.</kbd> step through the moves.

## The page: links and files

page-copy-this = Copy this link
page-link-restores = It restores this game, move for move.
page-link = Link
page-copied = Link copied. { page-link-restores }
page-bad-link = That link holds no game: { $cause }
page-which-game = Which game?
page-cannot-open = Cannot open { $file }: { $cause }
page-unreadable = Cannot be read: { $cause }
page-no-server = The server does not answer. Is tonga-balls serve still running?
page-server-busy = The server cannot answer now: { $cause }

## The page: how the game stands

page-pass-move = { pass }
page-to-move = { $player } to move
page-thinking = { $player } is thinking
page-bot-failed = This bot could not move.
page-game-begins = The game begins.
page-played = { $player } played { $played }.
page-took = { $player } played { $played } and took { $haul }.
page-passed = { $player } passed.
page-looking = Looking for a good move…
page-try = { $player } to move: try { $played }
page-the-start = The start
page-after-move = After move { $number } of { $count }
page-may-vary = { $player } may try another move here.
page-is-to-move = { $player } is to move.
page-reviewing = Reviewing the game…
page-moment-of = Key moment { $number } of { $count }
page-move-of = Move { $number } of { $count }
page-mark-played = Played: { $played }
page-mark-better = Better: { $played }
page-no-push = pass, with no push
page-setting-puzzle = Setting a puzzle…
page-puzzle-for = Puzzle: { $player } to move
page-find-it = Exactly one move wins. Find it.
page-does-not-win = { $played } does not win
page-try-another = Undo, and try another move.
page-is-the-move = { $played } is the move
page-now-win = Now win the game. { $task }
page-well-found = Well found.

## The page: for screen readers

page-numbered-move = Move { $number }: { $told }
page-chart = The lead in points after each move
page-tray = Tray: { $balls }
page-empty-tray = Tray: empty
page-empty = empty
page-white-stone = white
page-black-stone = black
page-stone-chosen = white stone chosen
page-place-black = place black here
page-push-left = Push { $line } left
page-push-right = Push { $line } right
page-push-up = Push { $line } up
page-push-down = Push { $line } down
