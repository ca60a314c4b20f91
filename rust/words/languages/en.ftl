### English. Each message words the fact of the same name.

# $others is all but the last, between commas.
list = { $others } and { $last }

## Why a move was refused. $input is what was given, in quotes.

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

## What a seat is called where it has no name

white-player = White
black-player = Black
numbered-player = Player { $number }

## In a picture

picture-title = { $game }, scores { $scores }
seat-to-move = to move
seat-wins = wins
seat-draws = draws
