### Spanish. A language model wrote it, and no native speaker has checked it. See en.ftl for notes.

language = Español
list =
    { $initial ->
        [i] { $others } e { $last }
       *[other] { $others } y { $last }
    }
game =
    { $game ->
       *[tonga] Tonga
        [balls] Bolas
    }
pass = pasar
typed-words =
    a la izquierda = left, izquierda = left, a la derecha = right, derecha = right,
    hacia arriba = up, arriba = up, hacia abajo = down, abajo = down, pasar = pass, paso = pass

## Why a move was refused

at-move = jugada { $number }
unreadable-move = no se entiende la jugada { $input }: { $why }
notation-of-tonga = una jugada son dos casillas, primero la de la ficha blanca, como 'e5,e6'
notation-of-balls = una jugada es una fila y un sentido ('4 izquierda' o '4L'), una columna y un sentido ('d arriba' o 'dU'), o 'pasar'
ways-of-a-rank = una fila se empuja a la izquierda (L) o a la derecha (R), no hacia arriba (U) ni hacia abajo (D)
ways-of-a-file = una columna se empuja hacia arriba (U) o hacia abajo (D), no a la izquierda (L) ni a la derecha (R)

illegal-move = la jugada { $input } no vale: { $why }
illegal-action = la acción { $input } no vale: { $why }
out-of-range = las acciones van de 0 a { $last }
game-over = la partida ha terminado
other-game = es una jugada de otro juego
cell-off-board = { $cell } está fuera del tablero de { $size }x{ $size }
partner-off-board = la ficha junto a { $cell } quedaría fuera del tablero
occupied = la casilla { $cell } está ocupada
same-cell = las dos fichas necesitan dos casillas distintas
not-touching = las dos fichas deben tocarse por un lado o por una esquina
not-side-by-side = las dos fichas deben tocarse por un lado
line-off-board = esa línea está fuera del tablero de { $size }x{ $size }
moves-nothing = ese empujón no mueve ninguna bola
must-collect = ese empujón no recoge nada, y hay otro que sí
second-must-collect = el segundo de los dos empujones debe recoger bolas
no-second-push = ese empujón no recoge nada, y ningún segundo empujón recogería después
no-claims = solo se puede pasar si se juega con reclamos
passed-already = todos han pasado, así que quien tiene el turno no puede pasar otra vez
pass-in-double-push = no se puede renunciar a un empujón doble

## What a seat or a bot is called

white-player = Blanco
black-player = Negro
numbered-player = Jugador { $number }
level-bot = Bot nivel { $level }
named-bot =
    { $bot ->
        [random] Bot al azar
        [greedy] Bot voraz
        [mcts] Bot MCTS
       *[expert] Bot experto
    }
numbered-bot = { $title } ({ $number })

## In a picture

picture-title = { game }, marcador { $scores }
seat-to-move = juega
seat-wins = gana
seat-draws = empata

## A position

points =
    { $count ->
        [one] { $count } punto
       *[other] { $count } puntos
    }
color =
    { $color ->
        [white] blanco
        [black] negro
       *[red] rojo
        [orange] naranja
        [yellow] amarillo
        [green] verde
        [blue] azul
        [violet] violeta
        [cyan] celeste
        [pink] rosa
    }
# Bola, ficha and isla are all feminine.
color-feminine =
    { $color ->
        [white] blanca
        [black] negra
        [red] roja
        [yellow] amarilla
       *[other] { color }
    }
color-feminine-plural =
    { $color ->
        [blue] azules
       *[other] { color-feminine }s
    }
balls-of-a-color =
    { $count ->
        [one] { $count } bola { color-feminine }
       *[other] { $count } bolas { color-feminine-plural }
    }
balls-held =
    { $count ->
        [one] { $count } bola
       *[other] { $count } bolas
    }
islands-held =
    { $count ->
        [0] ninguna isla
        [one] una isla de { $sizes }
       *[other] islas de { $sizes }
    }
with-head-start = { $held } (más { $points } de ventaja)

task-place = Pon una ficha blanca, y luego una negra junto a ella.
task-push = Empuja una línea para que se toquen bolas del mismo color.
task-double-push = Ningún empujón recoge por sí solo, así que da dos seguidos.
task-second-push = Da el segundo empujón, que debe recoger bolas.
task-claim = Han pasado el turno. Reclámalo con un empujón que recoja bolas, o pasa tú también.
task-forced = Todos han pasado, así que esta vez hay que empujar.

## Who won

wins = Gana { $winner }
wins-on-tie-break = Gana { $winner } en el desempate
share-the-win = { $winners } comparten la victoria
all-draw = Empate

## Why

won-by-islands = { $points } a { $others }: { $won } contra { $lost }.
won-by-triples = { $points } frente a { $others }, a un punto por cada tres bolas del mismo color.
won-with-head-starts = { $points } frente a { $others }, a un punto por cada tres bolas del mismo color, con ventajas de { $starts }.
level-without-tie-break = Empate a { $points }, y estas reglas no tienen desempate.
level-so-second-player = Empate a { $points }, así que gana el segundo jugador, como dicen estas reglas.
level-on-every-island = Empate a { $points } y en todas las demás islas.
level-so-island = Empate a { $points }, así que decide { $island }: { $won } a { $lost }.
level-on-balls = Empate a { $points } y a { $balls }.
level-so-balls = Empate a { $points }, así que decide el número de bolas: { $most } frente a { $others }.
nth-island =
    { $place ->
        [1] la isla más grande
        [2] la segunda isla
        [3] la tercera isla
        [4] la cuarta isla
        [5] la quinta isla
        [6] la sexta isla
        [7] la séptima isla
        [8] la octava isla
       *[other] la isla número { $place }
    }

agreed = Los jugadores lo acordaron.
left =
    { $count ->
        [one]
            { $reason ->
               *[resignation] { $players } se rindió
                [time] { $players } se quedó sin tiempo
                [forfeit] { $players } perdió por descalificación
            }
       *[other]
            { $reason ->
               *[resignation] { $players } se rindieron
                [time] { $players } se quedaron sin tiempo
                [forfeit] { $players } perdieron por descalificación
            }
    }
left-the-others =
    { $others ->
        [1] { $left }.
       *[other] { $left }, y los demás quedan en el orden en que iban.
    }

## A game in a list of games

summary =
    { game }, { $players }, { $moves ->
        [one] { $moves } jugada
       *[other] { $moves } jugadas
    }: { $scores }. { $end }.
versus = { $first } contra { $second }
unfinished = Sin terminar
ended-early =
    { $reason ->
       *[resignation] { $headline } por abandono
        [time] { $headline } por tiempo
        [forfeit] { $headline } por descalificación
        [agreement] { $headline } por acuerdo
    }

## What a move does. No clause starts with the sound i, before which "y" would be "e".

one-reason = Esa jugada { $first }.
two-reasons = Esa jugada { $first }, y { $second }.

only-move = es la única posible
ends-game = termina la partida
starts-island =
    { $sides ->
        [0] pone una ficha { color-feminine } en { $cell }
       *[other] empieza una isla { color-feminine } en { $cell }, con { free-sides }
    }
grows-island = agranda una isla { color-feminine } hasta { $size } fichas
joins-islands = une { $count } islas { color-feminine-plural } en una sola isla de { $size } fichas
prepares-join = prepara la casilla { $cell } para unir islas { color-feminine-plural } en una sola isla de { $size } fichas
blocks-island = ocupa { $cell }, donde una ficha { color-feminine } formaría una isla de { $size }
isolates-stone =
    { $sides ->
        [0] encierra la ficha { color-feminine } en { $cell }
       *[other] deja sola la ficha { color-feminine } en { $cell }, con { free-sides }
    }
free-sides =
    { $sides ->
        [one] { $sides } lado libre
       *[other] { $sides } lados libres
    }
wastes-stone = pone la ficha { color-feminine } en { $cell }, donde no suma puntos
takes-balls =
    { $points ->
        [0] recoge { $balls }
        [one] recoge { $balls }, lo que da { $points } punto
       *[other] recoge { $balls }, lo que da { $points } puntos
    }
prepares-push = prepara { $push }, que { takes-balls }
leaves-no-point = no deja al siguiente jugador ningún empujón que puntúe
leaves-balls = deja que el siguiente jugador recoja { $most } bolas como mucho
moves-again = permite volver a jugar enseguida
passes = deja el empujón a los demás

## What to expect after a hint

proven-win = Si todos juegan lo mejor posible, así se gana.
proven-draw = Si todos juegan lo mejor posible, así se empata.
proven-loss = Si todos juegan lo mejor posible, así se pierde.
final-win = Así se gana.
final-draw = Así se empata.
final-loss = Así se pierde.
best-try = Es tu mejor opción aquí.
another-try = También vale la pena probar así.
chances = Así, tus posibilidades rondan el { $percent }%.

## A comment on a move

scored = Eso le da { $points }.
was-forced = No hay otra jugada.
was-best = Es la mejor jugada.
was-good = Es una buena jugada, y también lo es { $best }.
other-was-better =
    { $points ->
        [0] Es mejor { $best }.
       *[other] Es mejor { $best }, por { about-points }.
    }
about-points =
    { $points ->
        [one] { $points } punto, más o menos
       *[other] unos { $points } puntos
    }
gave-island = Así se forma una isla { color-feminine } de { $size } fichas.
left-points =
    { $points ->
        [one] Así el siguiente jugador puede ganar un punto.
       *[other] Así el siguiente jugador puede ganar { $points } puntos.
    }
left-balls = Así el siguiente jugador puede recoger { $most } bolas.
better-score = El marcador queda { $own } a { $other }, y no { $own_played } a { $other_played }.
gain-comes-later = La diferencia solo se ve más adelante.

## A review as text

legend-of-stones = Momentos clave. En cada tablero, la mejor jugada va entre corchetes.
legend-of-pushes = Momentos clave. En cada tablero, una flecha señala el mejor empujón.
key-moment = Jugada { $number }: { $comment }
no-key-moments = ¡Bien jugado! No hubo ningún error importante.
experts-play-on = Las cifras suponen que siguen jugando expertos.
every-move = Para ver todas las jugadas: { $how }
progress-unit = jugadas
label =
    { $label ->
       *[best] la mejor
        [good] buena
        [mistake] error
        [blunder] error grave
    }
columns-of-moves = jugador | jugada | margen | valor | nota | mejor | puntos perdidos | pérdida
columns-of-players = jugador | errores | errores graves | puntos perdidos
course-of-two = La ventaja final en puntos que lograrían unos expertos tras cada jugada ({ $left } a la izquierda, { $right } a la derecha):
course-of-several = La ventaja final en puntos que lograrían unos expertos tras cada jugada (la de quien jugó):

## A review as a chart

plot-of-two = { $above } (sobre el 0) contra { $below }
plot-of-several = El pronóstico de cada jugador
plot-margin = Ventaja final prevista, en puntos
plot-value =
    Resultado previsto
    si siguen expertos
plot-moves = Tras la jugada

## A move as it is played

played =
    { $taken ->
        [0] { $player } juega { $played }.
       *[other] { $player } juega { $played } y recoge { $haul }.
    }
passed = { $player } pasa.

## Half of a puzzle's move

clue-of-cell = La ficha blanca va en { $cell }.
clue-of-rank = Empuja la fila { $rank }.
clue-of-file = Empuja la columna { $file }.
clue-of-pass = Ningún empujón gana.

## How strong a bot is

strength =
    { $bot ->
        [random] el más fácil
        [greedy] sencillo
        [mcts] calcula
        [1] para peques
        [2] principiante
        [3] fácil
        [4] aficionado
        [5] intermedio
        [6] avanzado
        [7] fuerte
        [8] muy fuerte
        [9] maestro
       *[other] el más fuerte
    }

## The terminal

command =
    { $command ->
       *[help] ayuda
        [hint] pista
        [moves] jugadas
        [undo] deshacer
        [redo] rehacer
        [review] repasar
        [all] todo, todas
        [board] tablero
        [save] guardar
        [resign] rendirse, rendirme, me rindo
        [quit] salir
        [solution] solución
    }
example-move =
    { $game ->
       *[tonga] 'e5 e6', primero la blanca
        [balls] '4 izquierda' o 'd abajo'
    }
welcome = Escribe una jugada como { example-move }, o 'ayuda'.
help =
    Escribe una jugada como { example-move }, o:
      pista              sugiere jugadas, y dice por qué
      jugadas            muestra las jugadas posibles
      deshacer, rehacer  retira tu última jugada; la juega otra vez
      repasar            muestra los momentos clave; 'repasar todo', cada jugada
      tablero            muestra otra vez el tablero
      guardar [ARCHIVO]  guarda la partida; 'guardar! ARCHIVO' lo sobrescribe
      rendirse           abandona la partida; se puede deshacer
      salir              deja de jugar
prompt-at-the-end = repasar, guardar ARCHIVO, deshacer o salir
best-first = La mejor jugada va primero:
took-back = Se deshace: { $events }.
played-again = Se rehace: { $events }.
the-ending = el final de la partida
nothing-to-undo = no tienes ninguna jugada que deshacer
nothing-to-redo = no se ha deshecho ninguna jugada
nothing-to-review = todavía no hay jugadas que repasar
say-where = indica dónde, como en 'guardar partida.txt'
saved = Partida guardada en { $file }.
file-exists = { $file } ya existe; 'guardar! { $file }' lo sobrescribe
cannot-save = no se puede guardar en { $file }: { $cause }
kept-copy = { $file } puede contener algo más que la partida, así que se conserva como { $copy }.
to-go-on = Para continuar: { $command }
unsaved = Esta partida no está en ningún archivo. Aquí tienes su registro, para 'tonga-balls resume' o 'tonga-balls replay':
rescued = La partida se ha guardado como { $file }.
puzzle-task = { $player } tiene una sola jugada que gana. Escríbela, o escribe 'pista' o 'solución'.
puzzle-missed = { $played } no gana. Prueba otra vez.
puzzle-solved = { $played } gana. La partida puede seguir así: { $line }

## The page: buttons and labels. Its messages may have values, but no variants.

page-title = Tonga y Bolas
page-language = Idioma
page-puzzle-of-the-day = El reto del día
page-puzzle = Reto
page-rules = Reglas
page-new-game = Nueva partida
page-marks = Las marcas del tablero
page-key-moments = Momentos clave
page-all-moves = Todas las jugadas
page-no-moments = Esta partida no tiene ningún momento clave que repasar. ¡Bien jugado!
page-undo = Deshacer
page-redo = Rehacer
page-hint = Pista
page-review = Repasar
page-back-to-review = Volver al repaso
page-pass = Pasar
page-again = Jugar otra vez
page-resume = Volver a la partida
page-type-a-move = Escribe una jugada
page-type-tonga = ej.: e5 e6
page-type-balls = ej.: 4L
page-difficulty = Dificultad
page-easy = Fácil
page-medium = Media
page-hard = Difícil
page-next-puzzle = Otro reto
page-moves = Jugadas
page-no-moves = Todavía ninguna.
page-show-start = Ver el comienzo
page-show-before = Ver la jugada anterior
page-show-next = Ver la jugada siguiente
page-best = la mejor
page-good = buena
page-mistake = error
page-blunder = error grave
page-resign = Rendirse
page-resign-as = Rendirse ({ $player })
page-copy = Copiar enlace
page-download = Descargar
page-open = Abrir un archivo
page-show-legal = Mostrar las jugadas posibles
page-retry = Reintentar
page-close = Cerrar
page-cancel = Cancelar

## The page: a new game

page-game = Juego
page-tonga = Tonga
page-balls = Bolas
page-about-tonga = Pon los dos colores, y forma las islas más grandes.
page-about-balls = Empuja una línea, y recoge los colores que se tocan.
page-players = Jugadores
page-board = Tablero
page-board-with-colors = { $size } × { $size }, { $colors } colores
page-colors = Colores
page-claims = Reclamos: se puede pasar, y los demás pueden quedarse con el empujón
page-white = { white-player }
page-black = { black-player }
page-player = { numbered-player }
page-person = Una persona
page-level = Nivel { $level } ({ $strength })
page-name = Nombre
page-name-of = Nombre del jugador { $number }
page-head-starts = Ventaja inicial, en puntos
page-too-many-points = La ventaja inicial va de 0 a { $most } puntos.
page-board-and-scoring = Tablero y puntuación
page-islands = Islas que puntúan
page-scoring = Puntuación
page-sum = Suma
page-squares = Suma de cuadrados
page-product = Producto
page-ties = En caso de empate
page-tie-by-island = Siguiente isla
page-tie-draws = Empate
page-tie-for-black = Gana Negro
page-diagonal = Las dos fichas de una jugada pueden tocarse por una esquina
page-no-diagonal = Las dos fichas de una jugada deben tocarse por un lado
page-start = Empezar

## The page: the rules. These may have <b> and <kbd>.

page-how-to-play = Cómo se juega
page-tonga-sides = Las islas blancas son de un jugador, y las negras, del otro.
page-tonga-move = En cada turno se ponen <b>dos</b> fichas: primero una blanca, y luego una negra que la toque por un lado o por una esquina.
page-tonga-island = Una <b>isla</b> es un grupo de fichas del mismo color unidas por sus lados. Las esquinas no unen.
page-tonga-score = Cuando ya no cabe ningún par, cada jugador suma las fichas de sus <b>tres islas más grandes</b>. El tablero las rodea y muestra su tamaño.
page-tonga-ties = Si hay empate, decide la cuarta isla, luego la quinta, y así sucesivamente.
page-balls-push = <b>Empuja</b> una fila o una columna con una flecha, o deslizando el dedo. Todas sus bolas avanzan hasta donde pueden.
page-balls-collect = El empujón debe hacer que bolas del mismo color se toquen por un lado. <b>Recoges</b> todas las bolas que queden tocando otra de su color.
page-balls-double = Si ningún empujón recoge nada, das <b>dos</b> seguidos, y el segundo debe recoger. Cuando ni eso es posible, la partida termina.
page-balls-score = Cada <b>tres bolas del mismo color</b> valen un punto. Si hay empate a puntos, gana quien tenga más bolas. En la bandeja, las marcas bajo cada color indican cuántas faltan para el siguiente punto.
page-balls-claims = Con <b>reclamos</b> puedes pasar. Entonces los demás, por turno, pueden dar un empujón y quedarse con lo que recoja. Si todos pasan, tienes que empujar tú.
page-own-options = Esta partida tiene sus propias opciones. { $options }.
page-keys = Teclas
page-about-keys = <kbd>Tab</kbd> lleva al tablero, las flechas lo recorren e <kbd>Intro</kbd> juega. <kbd>U</kbd> deshacer, <kbd>Y</kbd> rehacer, <kbd>H</kbd> pista, <kbd>P</kbd> pasar, <kbd>N</kbd> nueva partida, <kbd>R</kbd> reglas; <kbd>,</kbd> y <kbd>.</kbd> recorren las jugadas.

## The page: links and files

page-copy-this = Copia este enlace
page-link-restores = Con él se recupera esta partida, jugada a jugada.
page-link = Enlace
page-copied = Enlace copiado. { page-link-restores }
page-bad-link = Ese enlace no contiene ninguna partida: { $cause }
page-which-game = ¿Qué partida?
page-cannot-open = No se puede abrir { $file }: { $cause }
page-unreadable = No se puede leer: { $cause }
page-no-server = El servidor no responde. ¿Sigue en marcha tonga-balls serve?
page-server-busy = El servidor no puede responder ahora: { $cause }

## The page: how the game stands

page-pass-move = { pass }
page-to-move = Turno de { $player }
page-thinking = { $player } está pensando
page-bot-failed = Este bot no ha podido jugar.
page-game-begins = Empieza la partida.
page-played = { $player } jugó { $played }.
page-took = { $player } jugó { $played } y recogió { $haul }.
page-passed = { $player } pasó.
page-looking = Buscando una buena jugada…
page-try = Turno de { $player }: prueba { $played }
page-the-start = El comienzo
page-after-move = Tras la jugada { $number } de { $count }
page-may-vary = Aquí { $player } puede probar otra jugada.
page-is-to-move = Es el turno de { $player }.
page-reviewing = Repasando la partida…
page-moment-of = Momento clave { $number } de { $count }
page-move-of = Jugada { $number } de { $count }
page-mark-played = Se jugó: { $played }
page-mark-better = Mejor: { $played }
page-no-push = pasar, sin empujar
page-setting-puzzle = Preparando un reto…
page-puzzle-for = Reto: turno de { $player }
page-find-it = Solo una jugada gana. Encuéntrala.
page-does-not-win = { $played } no gana
page-try-another = Deshaz la jugada y prueba otra.
page-is-the-move = { $played } es la jugada correcta
page-now-win = Ahora intenta ganar la partida. { $task }
page-well-found = ¡Bien visto!

## The page: for screen readers

page-numbered-move = Jugada { $number }: { $told }
page-chart = La ventaja en puntos tras cada jugada
page-tray = Bandeja: { $balls }
page-empty-tray = Bandeja: vacía
page-empty = vacía
page-white-stone = ficha blanca
page-black-stone = ficha negra
page-stone-chosen = elegida para la ficha blanca
page-place-black = pon aquí la ficha negra
page-push-left = Empujar la fila { $line } a la izquierda
page-push-right = Empujar la fila { $line } a la derecha
page-push-up = Empujar la columna { $line } hacia arriba
page-push-down = Empujar la columna { $line } hacia abajo
