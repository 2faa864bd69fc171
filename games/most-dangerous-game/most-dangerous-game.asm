; Most Dangerous Game, for CHIP-8 on a 4 KB COSMAC VIP.
; A new program from the published rules of Peter Maruhnic's game.
;
; The rules give addresses to the variation bytes, and the page
; reads the state at 0x202. Each ORG pins one of those, with tables
; in the gaps. All the code comes last, so it is free to grow.

; V0 to V4 are scratch.
count     = V5
x         = V6          ; The pixel of the dot that is moving
y         = V7
direction = V8          ; A key: UP, LEFT, RIGHT, DOWN or PASS
square    = V9          ; Of the player to act: 8 * row + column
other     = VA          ; The other player's square
moves     = VB
side      = VC
queued    = VD          ; How many keys wait in key_queue
held      = VE          ; The key that is down, or NO_KEY

PASS   = 0
UP     = 2
LEFT   = 4
RIGHT  = 6
DOWN   = 8
NO_KEY = 0xFF

HUNTER = 1
HUNTED = 2
BULLET = 3
EXIT   = 63
NOWHERE = 0xFF

; Phases
OPENING      = 0
HUNTED_MOVES = 1
HUNTER_MOVES = 2
HUNTER_AIMS  = 3
CAUGHT       = 4
SHOT         = 5
GAVE_UP      = 6
ESCAPED      = 7
OUT_OF_TURNS = 8

; Activities
BUSY     = 0
WAITING  = 1
THINKING = 2

; How a journey ends
ARRIVED = 0
BLOCKED = 1
MET     = 2

; What cut a turn short
NOTHING     = 0
HIDDEN_WALL = 1
KNOWN_WALL  = 2         ; Or the edge

; A square's known walls. The same bits, four places up, mark the
; boundaries that are known to be open.
N = 1
S = 2
W = 4
E = 8

PIXEL_FRAMES  = 2       ; The pause after each pixel of a step
QUEUE_SIZE    = 8
QUIET_FRAMES  = 40      ; With no key, between one turn and the next
LONGEST_PAUSE = 150     ; So that endless tapping cannot stall the game

        JP new_game

; ---- State that the page reads ----

        ORG 0x202
phase:          DB OPENING
moves_left:     DB 0
hunted_square:  DB 0
hunter_square:  DB EXIT
activity:       DB BUSY
turns_left:     DB 0
bullets_left:   DB 0
stopped_by:     DB NOTHING      ; Of the turn before this one
moving:         DB 0            ; HUNTER, HUNTED or BULLET
places = $ - 2 * HUNTER         ; The pixel of each of those
hunter_x:       DB 46
hunter_y:       DB 30
hunted_x:       DB 18
hunted_y:       DB 2
bullet_x:       DB 0
bullet_y:       DB 0
wall_x:         DB 0            ; The last that was hit
wall_y:         DB 0

; ---- Variations. The page overwrites them with its settings. ----

        ORG 0x213
computer:       DB 0    ; Which side it plays: 0, HUNTER or HUNTED
        ORG 0x215
turns:          DB 15
        ORG 0x217
bullets:        DB 6
        ORG 0x219
hunter_moves:   DB 3
        ORG 0x221
stride:         DB 1    ; Squares for each move
        ORG 0x22B
hunted_moves:   DB 5
        ORG 0x24B
walls_visible:  DB 1

; ---- Tables with two bytes for each direction ----

steps = $ - UP          ; The change of square, and the wall's bit
        DB -8, N,  -1, W,  1, E,  8, S
pixel_steps = $ - UP
        DB 0, -1,  -1, 0,  1, 0,  0, 1
wall_ends = $ - UP      ; Posts, counted from the square's top left
        DB 0, 1,  0, 8,  1, 9,  8, 9

first_places:           ; For stopped_by to hunted_y
        DB NOTHING, 0, 46, 30, 18, 2

; ---- Sprites ----

; Three pixels square, padded to four bytes for each direction.
; A step sprite puts out the dot and lights its neighbour at once.
step_sprites = $ - 2 * UP
        SPRITE .#., .#., ..., .
        SPRITE ..., ##., ..., .
        SPRITE ..., .##, ..., .
        SPRITE ..., .#., .#., .
wall_sprites = $ - 2 * UP
        SPRITE ..., ###, ..., .
        SPRITE .#., .#., .#., .
        SPRITE .#., .#., .#., .
        SPRITE ..., ###, ..., .

dot:    SPRITE #
one_post_column:
        SPRITE ....#, ., ., ., ....#, ., ., ., ....#, ., ., ., ....#
two_post_columns:
        SPRITE #...#, ., ., ., #...#, ., ., ., #...#, ., ., ., #...#

hunted_arrow:
        SPRITE ...#....
        SPRITE ..#.....
        SPRITE .#......
        SPRITE #.######
        SPRITE .#......
        SPRITE ..#.....
        SPRITE ...#....
hunter_arrow:
        SPRITE ....#...
        SPRITE .....#..
        SPRITE ......#.
        SPRITE ######.#
        SPRITE ......#.
        SPRITE .....#..
        SPRITE ....#...

winner: ; Two sprites, each written from its top row down
        SPRITE #...#.#., #...#.#., #.#.#.#., #.#.#.#., .#.#..#.
        SPRITE #..#, ##.#, #.##, #..#, #..#

; ---- The maze before anything is found ----

; A post is numbered like the square below and to the right of it.
; Posts that walls join form a tree: each holds its parent, and one
; is the ROOT. Every post on the outer edge belongs to post 0.
ROOT = 0xFF

blank_maze:
        DB N|W, N, N, N, N, N, N, N|E
        DB   W, 0, 0, 0, 0, 0, 0,   E
        DB   W, 0, 0, 0, 0, 0, 0,   E
        DB   W, 0, 0, 0, 0, 0, 0,   E
        DB   W, 0, 0, 0, 0, 0, 0,   E
        DB   W, 0, 0, 0, 0, 0, 0,   E
        DB   W, 0, 0, 0, 0, 0, 0,   E
        DB S|W, S, S, S, S, S, S, S|E
        DB ROOT, 0, 0, 0, 0, 0, 0, 0
        DB 0, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT
        DB 0, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT
        DB 0, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT
        DB 0, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT
        DB 0, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT
        DB 0, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT
        DB 0, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT, ROOT
BLANK_MAZE_SIZE = $ - blank_maze

        ORG 0x355
bullet_range:   DB 4

; ---- Working memory ----

maze:           DS 64
posts:          DS 73   ; The last nine are on the edge and stay 0
key_queue:      DS QUEUE_SIZE + 1
digits:         DS 3
shooter:        DS 1
obstacle:       DS 1    ; What the last step ran into
planned_for:    DS 1    ; The square on which the computer's plan holds
costs:          DS 64
path_length:    DS 1
path:           DS 64   ; The hunted's steps, last first

        ORG 0x4E3
wall_chance:    DB 0x70 ; Out of 256
        ORG 0x4EB
retesting:      DB 0xFE ; 0xFF: an open boundary may close later

; ==== The rules ====

new_game:
        LD V0, OPENING
        LD I, phase
        LD [I], V0
        LD I, first_places
        LD V5, [I]
        LD I, stopped_by
        LD [I], V5
        LD I, obstacle
        LD [I], V0
        LD queued, 0
        LD held, NO_KEY
        LD side, HUNTED
        CALL draw_posts
        LD square, EXIT
        CALL toggle_player
        LD other, square
        LD square, 0
        CALL toggle_player
        CALL toggle_arrow
        CALL start_counters
        CALL clear_maze
        CALL begin_turn
        JP hunted_move

hunted_turn:
        CALL hand_over
hunted_move:
        LD V0, HUNTED_MOVES
        CALL ask
        SNE direction, PASS
        JP hunter_turn
        CALL move_player
        LD V1, GAVE_UP
        SNE V0, MET
        JP hunter_wins
        SE V0, BLOCKED
        SNE moves, 0
        JP hunter_turn
        SE square, EXIT
        JP hunted_move
        LD V1, ESCAPED
        JP hunted_wins

hunter_turn:
        CALL hand_over
.move:  LD V0, HUNTER_MOVES
        CALL ask
        SNE direction, PASS
        JP .aim
        CALL move_player
        LD V1, CAUGHT
        SNE V0, MET
        JP hunter_wins
        SNE V0, BLOCKED
        JP end_round
        SE moves, 0
        JP .move
.aim:   LD I, bullets_left
        LD V0, [I]
        SNE V0, 0
        JP end_round
        LD V0, HUNTER_AIMS
        CALL ask
        SNE direction, PASS
        JP end_round
        CALL fire
        LD V1, SHOT
        SNE V0, MET
        JP hunter_wins
        LD count, bullets_left - turns_left
        CALL count_down

end_round:
        LD V1, ESCAPED
        SNE other, EXIT
        JP hunted_wins
        LD I, turns_left
        LD V0, [I]
        LD V1, OUT_OF_TURNS
        SNE V0, 1
        JP .last
        LD count, 0
        CALL count_down
        JP hunted_turn
.last:  LD count, 0
        CALL count_down
        LD V1, OUT_OF_TURNS
        JP hunted_wins

; The endings. V1 is the phase that gives the reason. The maze stays
; on show until a key starts the next game.
hunter_wins:
        LD V2, 32
        LD ST, V2
        LD count, HUNTER
        JP game_over
hunted_wins:
        LD count, HUNTED
game_over:
        CALL forget_stop
        LD V0, V1
        LD V4, BUSY
        CALL publish
        SE side, count
        CALL change_sides
        CALL draw_winner
        LD V0, 90
        CALL wait_deaf
        LD V0, K
        CLS
        JP new_game

; Taps that were meant for the turn just ended must not play the next,
; so it waits until a person's keys have been still for a moment.
hand_over:
        CALL change_sides
        CALL begin_turn
        LD I, computer
        LD V0, [I]
        LD V1, HUNTER ^ HUNTED
        XOR V1, side
        AND V0, V1
        SE V0, 0
        JP drop_keys
        LD V1, LONGEST_PAUSE
        LD DT, V1
.again: LD V2, DT               ; When a key was last down
.quiet: CALL poll_keys
        LD V1, DT
        SNE V1, 0
        JP drop_keys
        SE held, NO_KEY
        JP .again
        ADD V1, QUIET_FRAMES
        SUB V1, V2
        SE VF, 0
        JP .quiet
drop_keys:
        LD queued, 0
        LD held, NO_KEY
        RET

begin_turn:
        CALL forget_stop
        LD I, hunted_moves
        SE side, HUNTED
        LD I, hunter_moves
        LD V0, [I]
        LD moves, V0
        LD V0, HUNTED_MOVES
        SE side, HUNTED
        LD V0, HUNTER_MOVES
        LD V4, BUSY
        CALL publish
        LD I, obstacle
        LD V0, [I]
        LD I, stopped_by
        LD [I], V0
        LD V0, NOTHING
        LD V1, NOWHERE
        LD I, obstacle          ; And planned_for
        LD [I], V1
        JP poll_keys

forget_stop:
        LD V0, NOTHING
        LD I, stopped_by
        LD [I], V0
        RET

change_sides:
        CALL toggle_arrow
        LD V0, HUNTER ^ HUNTED
        XOR side, V0
        LD V0, square
        LD square, other
        LD other, V0
        JP toggle_arrow

; Spends a move. V0 tells how it ended.
move_player:
        ADD moves, -1
        LD V0, side
        LD I, moving
        LD [I], V0
        LD I, stride
        CALL travel
        SNE V0, ARRIVED
        RET
        LD V4, V0
        CALL toggle_player
        CALL track
        LD V0, V4
        RET

; V0 tells how the shot ended.
fire:
        LD V0, square
        LD I, shooter
        LD [I], V0
        CALL toggle_player      ; The bullet starts on top of him
        LD V0, x
        LD V1, y
        LD I, bullet_x
        LD [I], V1
        LD V0, BULLET
        LD I, moving
        LD [I], V0
        LD I, bullet_range
        CALL travel
        LD V4, V0
        SE V4, BLOCKED
        CALL toggle_dot
        LD V0, NOTHING          ; A bullet's wall cuts no turn short
        LD I, obstacle
        LD [I], V0
        LD I, moving
        LD [I], V0
        LD I, shooter
        LD V0, [I]
        LD square, V0
        LD V0, V4
        RET

; Takes the dot on `square` as many squares as the byte at I says,
; where 0 is 256. V0 tells how the journey ended. A dot that is
; BLOCKED is left rubbed out.
travel:
        LD V0, [I]
        LD count, V0
        CALL locate
.next:  CALL slide_halfway
        CALL test_boundary
        SE V0, 0
        JP bump
        CALL slide_halfway
        CALL look
        ADD square, V2
        LD V0, MET
        SNE square, other
        RET
        ADD count, -1
        SE count, 0
        JP .next
        LD V0, 2
        LD ST, V0
        LD V0, ARRIVED
        RET

; ==== The maze ====

clear_maze:
        LD direction, 0
.copy:  LD I, blank_maze
        ADD I, direction
        LD V7, [I]
        LD I, maze
        ADD I, direction
        LD [I], V7
        ADD direction, 8
        LD V0, 24
        AND V0, direction
        SNE V0, 0
        CALL poll_keys
        SE direction, BLANK_MAZE_SIZE
        JP .copy
        RET

; Reads the boundary of `square` in `direction`. V0 is not 0 for a
; known wall, and V1 for a known opening. V2 is the step across it.
look:
        LD I, steps
        ADD I, direction
        LD V1, [I]
        LD V2, V0
        LD I, maze
        ADD I, square
        LD V0, [I]
        SHR V3, V0
        AND V0, V1
        SHR V3
        SHR V3
        SHR V3
        AND V1, V3
        RET

; Decides the boundary if nothing has. V0 is what stands in the way.
test_boundary:
        CALL look
        OR V1, V0
        SE V0, 0
        LD V0, KNOWN_WALL
        SE V1, 0
        RET
        CALL poll_keys
        LD I, wall_chance
        LD V0, [I]
        RND V1, 0xFF
        SUB V1, V0
        SE VF, 0
        JP .open

        ; A wall whose ends are already joined would close a loop
        ; and cut some squares off, so it is refused.
        LD I, wall_ends
        ADD I, direction
        LD V1, [I]
        LD V3, V1
        LD V1, V0
        CALL find_root
        LD V2, V1
        LD V1, V3
        CALL find_root
        SNE V1, V2
        JP .open_for_good
        LD V0, V2
        LD I, posts
        ADD I, V1
        LD [I], V0
        LD V4, 0
        CALL record
        LD V0, HIDDEN_WALL
        RET

.open:  LD I, retesting
        LD V0, [I]
        SNE V0, 0xFF
        JP .done
.open_for_good:
        LD V4, 1
        CALL record
.done:  LD V0, NOTHING
        RET

; Replaces V1, a post counted from `square`, with its tree's root.
find_root:
        ADD V1, square
.climb: CALL poll_keys
        LD I, posts
        ADD I, V1
        LD V0, [I]
        SNE V0, ROOT
        RET
        LD V1, V0
        JP .climb

; Marks the boundary from both sides: a wall if V4 is 0, else open.
record:
        LD V2, square
        LD V3, direction
        CALL .mark
        LD V3, UP + DOWN
        SUB V3, direction
.mark:  CALL poll_keys
        LD I, steps
        ADD I, V3
        LD V1, [I]
        LD V3, V0
        SNE V4, 0
        JP .store
        SHL V1
        SHL V1
        SHL V1
        SHL V1
.store: LD I, maze
        ADD I, V2
        LD V0, [I]
        OR V0, V1
        LD I, maze
        ADD I, V2
        LD [I], V0
        ADD V2, V3
        RET

; ==== Keys ====

; Publishes the phase in V0, then gets a `direction` from the
; keypad or the computer. The setting is read all the while, so the
; computer can take over at any moment.
ask:
        LD V4, WAITING
        CALL publish
        CALL poll_keys
        CALL locate
.check: LD I, computer
        LD V0, [I]
        AND V0, side
        SE V0, 0
        JP think
        SE queued, 0
        JP take_key
        CALL blink
        CALL blink
        JP .check

; Stores the phase in V0 and the activity in V4, with the players' state.
publish:
        LD V1, moves
        LD V2, square
        LD V3, other
        SE side, HUNTED
        LD V2, other
        SE side, HUNTED
        LD V3, square
        LD I, phase
        LD [I], V4
        RET

take_key:
        LD I, key_queue
        LD V0, [I]
        LD direction, V0
        LD V7, [I]
        LD I, key_queue
        LD [I], V7
        ADD queued, -1
        CALL forget_stop
go_busy:
        LD V0, BUSY
        LD I, activity
        LD [I], V0

; Sounds a key when it goes down and queues it when it comes up.
; Everything slow calls this, so no key is missed. Changes V0 and I.
poll_keys:
        SE held, NO_KEY
        JP .holding
        LD held, DOWN
        SKNP held
        JP .pressed
        LD held, RIGHT
        SKNP held
        JP .pressed
        LD held, LEFT
        SKNP held
        JP .pressed
        LD held, UP
        SKNP held
        JP .pressed
        LD held, PASS
        SKNP held
        JP .pressed
        LD held, NO_KEY
        RET
.pressed:
        LD V0, 8
        LD ST, V0
        LD V0, held
.lower: SKNP V0                 ; The lowest key wins
        LD held, V0
        ADD V0, -2
        SE V0, -2
        JP .lower
        RET
.holding:
        SKNP held
        RET
        LD V0, held
        LD held, NO_KEY
        SNE queued, QUEUE_SIZE
        RET
        LD I, key_queue
        ADD I, queued
        LD [I], V0
        ADD queued, 1
        RET

; Waits V0 frames.
wait:
        LD DT, V0
finish_wait:
        CALL poll_keys
        LD V0, DT
        SE V0, 0
        JP finish_wait
        RET

; The same, ignoring the keys.
wait_deaf:
        LD DT, V0
.loop:  LD V0, DT
        SE V0, 0
        JP .loop
        RET

; ==== Drawing ====

; Sets x and y to the middle of `square`.
locate:
        LD x, 7
        AND x, square
        SHL x
        SHL x
        ADD x, 18
        LD y, 56
        AND y, square
        SHR y
        ADD y, 2
        RET

toggle_player:
        CALL locate
toggle_dot:
        LD I, dot
        SE y, 32                ; The bottom edge would wrap
        DRW x, y, 1
        JP poll_keys

; Toggles the dot, and takes two frames: a sprite waits for one.
blink:
        LD I, dot
        DRW x, y, 1
        LD V0, 1
        LD DT, V0
        CALL poll_keys
.loop:  LD V0, DT
        SE V0, 0
        JP .loop
        RET

; Draws the sprite for `direction`, from the table at I, on x and y.
stamp:
        ADD I, direction
        ADD I, direction
        LD V0, x
        LD V1, y
        ADD V0, -1
        ADD V1, -1
        DRW V0, V1, 3
        LD V4, VF
        JP poll_keys

slide_halfway:
        CALL .pixel
.pixel: LD I, step_sprites
        CALL stamp
        LD I, pixel_steps
        ADD I, direction
        LD V1, [I]
        ADD x, V0
        ADD y, V1
        LD V0, PIXEL_FRAMES
        LD DT, V0
        CALL track
        JP finish_wait

; Tells the page where the moving dot is.
track:
        LD I, moving
        LD V0, [I]
        LD I, places
        ADD I, V0
        ADD I, V0
        LD V0, x
        LD V1, y
        LD [I], V1
        RET

; The dot has hit V0: a wall, or the edge, which is never drawn.
bump:
        LD I, obstacle
        LD [I], V0
        LD V0, x
        LD V1, y
        LD I, wall_x
        LD [I], V1
        LD V0, 16
        LD ST, V0
        CALL toggle_dot
        SE x, 16
        SNE x, 48
        JP .done
        SE y, 0
        SNE y, 32
        JP .done
        CALL .wall
        SE V4, 0                ; It was showing, so now it is not
        CALL .wall
        LD I, walls_visible
        LD V0, [I]
        SNE V0, 0
        CALL .wall
.done:  LD V0, BLOCKED
        RET
.wall:  LD I, wall_sprites
        JP stamp

draw_posts:
        LD V1, 16
        LD V2, 4
        LD V3, 20
        LD I, one_post_column
.next:  DRW V1, V2, 13
        DRW V1, V3, 9
        CALL poll_keys
        LD I, two_post_columns
        ADD V1, 8
        SE V1, 48
        JP .next
        RET

toggle_arrow:
        LD I, hunted_arrow
        LD V0, 3
        SE side, HUNTED
        LD I, hunter_arrow
        SE side, HUNTED
        LD V0, 55
        LD V1, 23
        DRW V0, V1, 7
        JP poll_keys

draw_winner:
        LD x, 2
        SE side, HUNTED
        LD x, 51
        LD y, 15
        LD I, winner
        DRW x, y, 5
        ADD x, 8
        LD I, winner + 5
        DRW x, y, 5
        RET

start_counters:
        LD I, bullets
        LD V0, [I]
        LD V1, V0
        LD I, turns
        LD V0, [I]
        LD I, turns_left
        LD [I], V1
        LD count, 0
        CALL toggle_counter
        LD count, bullets_left - turns_left
        JP toggle_counter

; Takes one from the counter that is `count` bytes after turns_left.
count_down:
        CALL toggle_counter
        LD I, turns_left
        ADD I, count
        LD V0, [I]
        ADD V0, -1
        LD I, turns_left
        ADD I, count
        LD [I], V0
toggle_counter:
        CALL poll_keys
        LD I, turns_left
        ADD I, count
        LD V0, [I]
        LD I, digits
        LD B, V0
        LD V2, [I]
        LD V3, V0
        CALL poll_keys
        LD x, 6
        SE count, 0
        LD x, 56
        LD y, 4
        SE V3, 0
        JP .three
        SNE V1, 0
        JP .units
        ADD x, -3
        JP .tens
.three: ADD x, -5
        SE count, 0
        ADD x, -1               ; Keeps the last digit on the screen
        LD F, V3
        CALL .digit
.tens:  LD F, V1
        CALL .digit
.units: LD F, V2
.digit: DRW x, y, 5
        ADD x, 5
        JP poll_keys

; ==== The computer ====
; It reads only `maze`, which holds what has been found so far. Once
; a turn it works out what each square costs to reach, and a gap that
; is known to be open costs less than one that may be a wall.

OPEN_COST    = 3
UNTRIED_COST = 4
UNREACHED    = 250
LONGEST_PLAN = 40       ; Moves
FAR_ENOUGH   = 11       ; The hunted ventures this near before he is wary
RESERVE      = 2        ; Bullets that the hunter will not spend on scouting

; The search borrows these. The keys are dropped afterwards anyway.
here  = V4
cost  = V5
head  = V6
tail  = V7
walls = V8
goal  = VD
limit = VE

think:
        LD V0, THINKING
        LD I, activity
        LD [I], V0
        SNE side, HUNTED
        CALL choose_for_hunted
        SNE side, HUNTER
        CALL choose_for_hunter
        LD V2, 0
        SE direction, PASS
        CALL look
        LD V0, square
        ADD V0, V2
        LD I, planned_for
        LD [I], V0
        CALL drop_keys
        CALL go_busy
        SE direction, PASS
        RET
        LD V0, 2                ; Lets a pass be heard and seen
        LD ST, V0
        LD V0, 15
        JP wait

; ---- The hunter makes for the nearest square with a clear shot ----

choose_for_hunter:
        LD direction, DOWN
.try:   CALL in_line_of_fire
        SE V0, 0
        RET
        ADD direction, -2
        SE direction, PASS
        JP .try
        LD I, phase
        LD V0, [I]
        SE V0, HUNTER_AIMS
        JP close_in

        ; A spare bullet finds a wall ahead without costing a turn.
        LD I, bullets_left
        LD V0, [I]
        LD V1, RESERVE + 1
        SUB V0, V1
        SNE VF, 0
        RET
        CALL close_in
        CALL look
        SE V1, 0
        LD direction, PASS
        RET

close_in:
        LD I, planned_for
        LD V0, [I]
        SE V0, square
        CALL plan_hunt
        JP downhill

; Costs count from the hunted. A square from which a bullet could
; reach him costs little, since the bullet does the walking.
plan_hunt:
.left = here
        CALL clear_costs
        LD goal, square
        LD V2, other
        LD V3, 0
        CALL offer
        LD I, bullets_left
        LD V0, [I]
        SNE V0, 0
        JP .search
        LD direction, DOWN
.line:  LD square, other
        LD cost, 0
        LD I, bullet_range
        LD V0, [I]
        LD .left, V0
.along: CALL look
        SE V0, 0
        JP .turn
        ADD square, V2
        ADD cost, 1
        SNE V1, 0
        ADD cost, 1
        LD V2, square
        LD V3, cost
        CALL offer
        ADD .left, -1
        SE .left, 0
        JP .along
.turn:  ADD direction, -2
        SE direction, PASS
        JP .line
        LD square, goal
.search:
        LD limit, UNREACHED
        JP search

; V0 is not 0 if no known wall would save the hunted from a bullet.
in_line_of_fire:
        LD I, bullet_range
        LD V0, [I]
        LD count, V0
        LD I, steps
        ADD I, direction
        LD V1, [I]
        LD V2, V0
        LD V4, square
.next:  LD I, maze
        ADD I, V4
        LD V0, [I]
        AND V0, V1
        SE V0, 0
        JP .miss
        ADD V4, V2
        LD V0, 1
        SNE V4, other
        RET
        ADD count, -1
        SE count, 0
        JP .next
.miss:  LD V0, 0
        RET

; ---- The hunted makes for the best square within his moves ----

choose_for_hunted:
        LD I, planned_for
        LD V0, [I]
        SE V0, square
        CALL plan_flight
        LD direction, PASS
        LD I, path_length
        LD V0, [I]
        SNE V0, 0
        RET
        ADD V0, -1
        LD I, path_length
        LD [I], V0
        LD I, path
        ADD I, V0
        LD V0, [I]
        LD direction, V0
        RET

plan_flight:
.home   = goal
.length = limit
        CALL clear_costs
        LD V0, 0                ; Nothing is cheaper, so no way leads here
        CALL .price_hunter
        LD V2, square
        LD V3, 0
        CALL offer
        LD goal, NOWHERE
        LD limit, moves
        LD V0, LONGEST_PLAN
        SUB V0, moves
        SE moves, 0
        SNE VF, 0
        LD limit, LONGEST_PLAN
        SHL limit               ; Times UNTRIED_COST
        SHL limit
        CALL search
        LD V0, UNREACHED
        CALL .price_hunter
        CALL best_square

        ; The way there is found backwards.
        LD .home, square
        LD square, V0
        LD .length, 0
.back:  SNE square, .home
        JP .done
        CALL downhill
        CALL look
        ADD square, V2
        LD V0, UP + DOWN
        SUB V0, direction
        LD I, path
        ADD I, .length
        LD [I], V0
        ADD .length, 1
        JP .back
.done:  LD V0, .length
        LD I, path_length
        LD [I], V0
        RET
.price_hunter:
        LD I, costs
        ADD I, other
        LD [I], V0
        RET

; V0 is the best square that costs no more than `limit`. The exit is
; best of all. Then he likes to be out of the hunter's reach, far
; from him, near the exit, and not to risk many walls on the way.
best_square:
.square = V3
.score  = V5
.best   = V6
.choice = V7
.steps  = V8    ; The hunter's moves
.reach  = VD    ; His moves and his bullet's flight
        LD I, hunter_moves
        LD V0, [I]
        LD .steps, V0
        LD I, bullet_range
        LD V0, [I]
        LD .reach, V0
        SNE .reach, 0
        LD .reach, 7
        LD I, bullets_left
        LD V0, [I]
        SNE V0, 0
        LD .reach, 0
        ADD .reach, .steps
        SE VF, 0
        LD .reach, 255
        LD V4, other
        LD .best, 0
        LD .square, EXIT
.try:   LD I, costs
        ADD I, .square
        LD V0, [I]
        LD V1, limit
        SUB V1, V0
        SNE VF, 0
        JP .next
        SNE .square, EXIT
        JP .exit
        SHR V0
        SHR V0
        LD .score, LONGEST_PLAN
        SUB .score, V0
        LD V0, 7
        AND V0, .square
        ADD .score, V0
        SHR V0, .square
        SHR V0
        SHR V0
        ADD .score, V0
        CALL measure
        LD VF, FAR_ENOUGH
        SUB VF, V0
        SE VF, 0
        JP .close
        ADD .score, 2 * FAR_ENOUGH
        JP .aimed
.close: ADD .score, V0
        ADD .score, V0
.aimed: SUBN V1, .steps         ; Can he get into the column or the row?
        SE VF, 0
        JP .near
        SUBN V2, .steps
        SNE VF, 0
        JP .safe
.near:  LD V1, .reach
        SUB V1, V0
        SNE VF, 0
        JP .safe
        SHL V0                  ; Each square between may hide a wall
        SHL V0
        JP .weigh
.safe:  LD V0, 120
.weigh: ADD .score, V0
        LD V0, .best            ; A tie goes to the square nearer the exit
        SUB V0, .score
        SE VF, 0
        JP .next
        LD .best, .score
        LD .choice, .square
.next:  ADD .square, -1
        SE .square, -1
        JP .try
        LD V0, .choice
        RET
.exit:  LD V0, EXIT
        RET

; Squares V3 and V4 are V1 columns and V2 rows apart; V0 is the sum.
measure:
        LD V0, 7
        CALL .gap
        LD V1, V2
        LD V0, 56
        CALL .gap
        SHR V2
        SHR V2
        SHR V2
        LD V0, V1
        ADD V0, V2
        RET
.gap:   LD V2, V0
        AND V2, V3
        AND V0, V4
        SUB V2, V0
        LD V0, 0
        SNE VF, 0
        SUBN V2, V0
        RET

; ---- The search ----

unreached_row:
        DB UNREACHED, UNREACHED, UNREACHED, UNREACHED
        DB UNREACHED, UNREACHED, UNREACHED, UNREACHED

clear_costs:
        LD I, unreached_row
        LD V7, [I]
        LD direction, 0
.row:   LD I, costs
        ADD I, direction
        LD [I], V7
        ADD direction, 8
        SE direction, 64
        JP .row
        LD head, 0
        LD tail, 0
        RET

; Spreads costs out from the squares that have been offered, as far
; as `limit` or the cost of `goal`.
search:
        SNE head, tail
        RET
        LD I, frontier
        ADD I, head
        LD V0, [I]
        ADD head, 1
        LD here, V0
        LD I, costs
        ADD I, here
        LD V0, [I]
        SNE here, goal
        LD limit, V0
        LD cost, V0
        SUB V0, limit
        SE VF, 0
        JP search
        LD I, maze
        ADD I, here
        LD V0, [I]
        LD walls, V0
        LD V1, N * 0x11
        LD V2, -8
        CALL cross
        LD V1, W * 0x11
        LD V2, -1
        CALL cross
        LD V1, E * 0x11
        LD V2, 1
        CALL cross
        LD V1, S * 0x11
        LD V2, 8
        CALL cross
        JP search

; Offers the square V2 on from `here`. V1 has the boundary's two bits.
cross:
        LD V3, UNTRIED_COST
        AND V1, walls
        SNE V1, 0
        JP .pay
        LD V3, N | S | W | E
        AND V3, V1
        SE V3, 0
        RET
        LD V3, OPEN_COST
.pay:   ADD V3, cost
        ADD V2, here

; Gives square V2 the cost V3, unless it has a better one.
offer:
        LD I, costs
        ADD I, V2
        LD V0, [I]
        SUBN V0, V3
        SE VF, 0
        RET
        LD V0, V3
        LD I, costs
        ADD I, V2
        LD [I], V0
        LD V0, V2
        LD I, frontier
        ADD I, tail
        LD [I], V0
        ADD tail, 1
        RET

; Sets `direction` to the cheapest way from `square` to a cost of 0.
; Chance settles a tie, so that no two games go alike.
downhill:
.best   = V4
.choice = V5
        LD .best, 255
        LD direction, DOWN
.try:   CALL look
        SE V0, 0
        JP .next
        ADD V2, square
        LD I, costs
        ADD I, V2
        LD V0, [I]
        ADD V0, UNTRIED_COST
        SE V1, 0
        ADD V0, OPEN_COST - UNTRIED_COST
        RND V1, 1
        ADD V1, V0
        SUBN V1, .best
        SNE VF, 0
        JP .next
        LD .best, V0
        LD .choice, direction
.next:  ADD direction, -2
        SE direction, PASS
        JP .try
        LD direction, .choice
        RET

frontier:       DS 256  ; A ring
