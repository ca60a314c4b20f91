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
level-on-balls = Level on { $points } and on { $balls } balls.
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

## Hints

hint-with-one-fact = It { $first }. { $outlook }
hint-with-two-facts = It { $first }, and { $second }. { $outlook }

only-move = is the only move
grows-island = grows your island to { $size }
joins-islands = joins { $count } of your islands into one of { $size }
denies-cell = takes { $cell }, where the other colour would gain { $points }
wastes-stone = leaves the other stone on { $cell }, where it adds nothing
confines-stone =
    leaves the other stone on { $cell } with { $sides ->
        [one] { $sides } free side
       *[other] { $sides } free sides
    }
passes = leaves the push to the others
takes-balls =
    { $points ->
        [0] takes { $balls }
        [one] takes { $balls }, for { $points } point
       *[other] takes { $balls }, for { $points } points
    }
prepares-push = prepares { $push }, which { $takes }
ends-game = ends the game
leaves-balls =
    { $most ->
        [0] leaves no single push
       *[other] leaves at most { $most } balls to a single push
    }

proven-win = It wins by force.
proven-draw = It holds a draw.
proven-loss = But best play beats it.
chances = Your chances are then about { $percent }%.
chances-ahead = Your chances are then about { $percent }%: expect to end { $points } ahead.
chances-behind = Your chances are then about { $percent }%: expect to end { $points } behind.
chances-level = Your chances are then about { $percent }%: expect to end level.

## Reviews

label =
    { $label ->
       *[best] best
        [good] good
        [mistake] mistake
        [blunder] blunder
    }
was-best = { $player }'s { $played } was the best move.
was-good = { $player }'s { $played } was good.
was-worse = { $player }'s { $played } was a { $label }: it cost { $cost }. { $best } was better.
cost-in-points =
    { $points ->
        [0] less than a point
        [one] about { $points } point
       *[other] about { $points } points
    }
cost-in-chances =
    { $points ->
        [0] { $cost }, but { $percent }% in chances if experts play on
       *[other] { $cost }, and { $percent }% in chances if experts play on
    }

# The headings of two tables, between bars.
columns-of-moves = player | move | margin | value | label | better | points lost | loss
columns-of-players = player | mistakes | blunders | points lost
experts-play-on = The figures assume that experts play on.

# The course of a game, as a bar for each move.
course-of-two = The final lead in points that experts would reach after each move ({ $left } to the left, { $right } to the right):
course-of-several = The final lead in points that experts would reach after each move (the mover's):
no-mistakes = No mistakes were found.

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
