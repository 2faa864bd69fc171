/** Makes random BASIC programs, each dwelling on one part of the language, from a seed. */

/**
 * A grammar. `{name}` is any choice of that rule, `{1..9}` a whole number, and `{name*2..5,}` some
 * repeats with a separator. A rule that has gone deep takes one of its first three choices.
 */
// deno-fmt-ignore
const RULES: Record<string, string[]> = {
  int: ["{0..9}", "{0..40}", "{intVar}", "{0..300}", "{0..32767}", "&{hex}", "&X1{0..1}{0..1}1"],
  hex: ["F{0..9}", "{1..7}A{0..9}C", "FF{10..99}", "8000"],
  intVar: ["i%", "j%", "k%"],
  realVar: ["a", "b", "c", "Long.name1"],
  stringVar: ["a$", "b$", "s$({0..3})"],
  real: ["{0..99}.{0..999}", "{realVar}", ".{1..99}", "{1..9}.{0..99999999}E{-12..12}", "{32768..999999999}", "{1..9}E{-38..38}", "PI"],
  n: [
    "{int}", "{real}", "{-50..50}", "{n}{arithmetic}{n}", "{n}{arithmetic}{n}", "({n})", "-{n}",
    "{n}{comparison}{n}", "{int} {logic} {n}", "NOT {int}", "{int}\\{1..20}", "{n}^{-3..5}",
    "{exact}({n})", "{exact}({n})", "ROUND({n},{-3..6})", "MAX({n*1..3,})", "MIN({n*1..3,})",
    "LEN({s})", "ASC({s})", "VAL({numeral})", "INSTR({s},{s})", "INSTR({0..6},{s},{s})", "RND",
    "RND({-3..1})", "{s}{comparison}{s}", "FNf({n})", "FNg%({n},{n})", "v({0..5})", "m%({0..3},{0..4})",
  ],
  arithmetic: ["+", "-", "*", "/"],
  comparison: ["=", "<", ">", "<=", ">=", "<>", "=<", "> ="],
  logic: ["AND", "OR", "XOR", "MOD"],
  exact: ["ABS", "INT", "FIX", "CINT", "CREAL", "SGN", "UNT", "ROUND"],
  elementary: ["SIN", "COS", "TAN", "ATN", "SQR", "LOG", "LOG10", "EXP"],
  numeral: ['"{-999..999}"', '" {0..99}.{0..99}x"', "STR$({n})", '"&{hex}"', '"1e{-9..9}"', '"- 1 2"', '"."', "{s}"],
  word: ["cat", "Volt Maze", "a", "the quick brown fox", "12", "", "ZZ top", "x,y"],
  s: [
    '"{word}"', "{stringVar}", "CHR$({32..255})", "{s}+{s}", "LEFT$({s},{0..9})", "RIGHT$({s},{0..9})",
    "MID$({s},{1..9})", "MID$({s},{0..9},{0..5})", "UPPER$({s})", "LOWER$({s})", "STR$({n})",
    "SPACE$({0..6})", "STRING$({0..45},{33..126})", "STRING$({0..9},{s})", "HEX$({int})",
    "HEX$({n},{0..8})", "BIN$({int},{0..16})", 'DEC$({n},"{field}")', "FNs$({s})",
  ],
  field: ["{hashes}", "{hashes}.{hashes}", "{prefix}{hashes}.{hashes}{suffix}", "{prefix}{hashes}{suffix}", ".{hashes}{suffix}", "{prefix}##,###.{suffix}"],
  hashes: ["#", "##", "###", "######", "##########"],
  prefix: ["", "+", "**", "$$", "**$", "+$$", "££"],
  suffix: ["", "-", "+", "^^^^", "^^^^-"],
  item: ["{n}", "{s}", '"{word}"', "TAB({-1..50})", "SPC({0..45})"],
  separator: [";", ";", ","],
  ending: ["", "", ";", ","],
  assign: ["{realVar}={n}", "{intVar}={n}", "{stringVar}={s}", "LET v({0..5})={n}", "m%({0..3},{0..4})={int}", "MID$({stringVar},{1..5})={s}", "MID$({stringVar},{1..3},{0..3})={s}"],
  show: ["PRINT {n};", "PRINT {s};", "PRINT {n};{n}"],

  numbers: ["PRINT {n*1..3;}", "{assign}", "WRITE {n*1..2,}"],
  maths: ["PRINT {elementary}({real})", "PRINT {elementary}({0..400})", "PRINT {real}^{-2..3}.{1..9}", "PRINT {elementary}(-{0..3}.{1..99})", "{angles}"],
  angles: ["DEG", "RAD"],
  strings: ['PRINT "["{s}"]"', "{stringVar}={s}", "{assign}", "WRITE {s},{n}", 'PRINT FRE("")'],
  printing: ["PRINT {item}{separator}{item}{ending}", "PRINT {item}{separator}{item}{separator}{item}{ending}", "ZONE {1..25}", "PRINT POS(#0);", "PRINT", "WIDTH {1..80}:PRINT #8,{item};:PRINT POS(#8)"],
  using: ['PRINT USING "{field}";{real}', 'PRINT USING "<{field}> ";{n*1..3,}{ending}', 'PRINT USING "{field} & !";-{real};{s};{s}', 'PRINT USING "\\  \\_#{field}";{s},{n}', 'PRINT USING "{field}";{-9..9}/{1..2000}'],
  flow: [
    "{show}", "IF {n} THEN {show}", "IF {n}>{n} THEN {show} ELSE {show}:{show}", "{assign}",
    "IF {0..1} THEN IF {0..1} THEN {show} ELSE {show} ELSE {show}", "GOSUB {subroutine}",
    "ON {0..4} GOSUB {subroutine*1..3,}", "ON {0..3} GOTO {ahead*1..2,}", "IF {0..1} GOTO {ahead}",
    "FOR x={-2..3} TO {0..6} STEP {1..3}.{0..9}:PRINT x;:NEXT", "FOR x%={0..6} TO {-2..3} STEP -{1..2}:{show}:NEXT x%:PRINT x%",
    "FOR x=1 TO {0..3}:FOR y=0 TO {0..2}:PRINT x*y;:NEXT y,x", "w={0..4}:WHILE w:w=w-1:{show}:WEND",
    "FOR x=1 TO 4:IF x={1..5} THEN {ahead} ELSE NEXT", "{trace}", "REM {show}", "{show}' :PRINT 1", "{misplaced}",
  ],
  trace: ["TRON", "TROFF", "TROFF"],
  misplaced: ["NEXT", "WEND", "RETURN", "RESUME", "ERROR {0..40}", "GOTO 7", "PRINT 1+", "PRINT (1", "a=", "x y", "FOR x=1 TO 2:NEXT y", "WHILE 1", "PRINT FNq"],
  subroutine: ["9100", "9110", "9120"],
  ahead: ["500", "500", "9000"],
  data: [
    "READ {realVar}:PRINT a;b;c", "READ {stringVar}:PRINT a$;b$", "READ i%,a$:PRINT i%;a$", "RESTORE", "RESTORE {dataLine}",
    "DIM q({0..9},{0..3}):q({0..3},1)=2:PRINT q(1,1);@q(0,1)-@q(0,0)", "ERASE q", "q({0..12})={n}", "PRINT FRE(0);@a;@i%",
    "{types} p-r,z:p={n}:PRINT p;z", "POKE @i%,{0..255}:PRINT i%", "a={real}:PRINT PEEK(@a+{0..4})", "PRINT PEEK({368..390})",
    "MEMORY {30001..43000}:PRINT HIMEM", "SYMBOL AFTER {100..256}:PRINT HIMEM", "RANDOMIZE {n}:PRINT RND", "{assign}",
  ],
  dataLine: ["9200", "9210", "9100"],
  types: ["DEFINT", "DEFREAL", "DEFSTR"],
  window: ["", "", "#{0..3},"],
  pen: ["{0..3}", "{1..3}", "{0..15}"],
  text: [
    "PRINT {window}{s}{ending}", "PRINT {window}{s};{n}", "LOCATE {window}{1..42},{1..27}", "PEN {window}{pen}", "PAPER {window}{pen}",
    "PEN {window}{pen},{0..1}", "WINDOW {window}{1..45},{1..45},{1..26},{1..26}", "WINDOW SWAP {0..3},{0..3}", "CLS #{0..3}",
    "PRINT {window}{control*1..3;};{s};", "PRINT {window}{control*1..3;};{s};", "PRINT POS(#{0..3});VPOS(#{0..3});",
    'LOCATE {1..5},{1..3}:a$=COPYCHR$(#0):PRINT #1,ASC(a$+"?");', "SYMBOL {238..255},{byte*1..8,}", "PRINT CHR$({240..255});",
    "INK {0..3},{0..26}", "BORDER {0..26}", "CURSOR {0..1}:CURSOR 0", "FRAME", "POKE &B72F,{byte}",
  ],
  byte: ["{0..255}"],
  control: [
    "CHR$({8..11})", "CHR$({8..11})", "CHR$(13)", "CHR$({16..20})", "CHR$(24)", "CHR$(30)", "CHR$({14..15})+CHR$({pen})", "CHR$(1)+CHR$({0..31})",
    "CHR$(22)+CHR$({0..1})", "CHR$(31)+CHR$({1..40})+CHR$({1..25})", "CHR$(26)+CHR$({0..9})+CHR$({9..50})+CHR$({0..9})+CHR$({9..30})",
    'CHR$(21)+"hidden"+CHR$(6)', "CHR$(28)+CHR$({0..3})+STRING$(2,{0..26})", "CHR$(5)+CHR$({33..255})", "CHR$(7)", "CHR$(0)",
  ],
  point: ["{0..639},{0..399}", "{0..639},{0..399}", "{-200..900},{-200..600}", "{0..600}.5,{0..300}.5"],
  offset: ["{-90..90},{-90..90}", "{-300..300},0", "0,{-200..200}", "{-6..6},{-6..6}"],
  ink: ["", "", ",{pen}", ",{pen},{0..3}", ",,0"],
  graphics: [
    "DRAW {point}{ink}", "DRAW {point}{ink}", "DRAWR {offset}{ink}", "MOVE {point}{ink}", "MOVER {offset}", "PLOT {point}{ink}", "PLOTR {offset}{ink}",
    "ORIGIN {0..320},{0..200}", "ORIGIN {0..99},{0..99},{-9..300},{300..700},{200..420},{0..200}", "MASK {0..255}", "MASK {0..255},{0..1}", "MASK ,{0..1}",
    "POKE &B6A3,{byte}", "GRAPHICS PEN {pen},{0..1}", "GRAPHICS PAPER {pen}", "CLG {pen}", "TAG:PRINT {s};:TAGOFF", "PRINT TEST({point});TESTR({offset});XPOS;YPOS",
    "MOVE {point}:DRAWR 60,9,1,0:DRAWR -20,50:DRAWR -40,-59:MOVER 24,16:FILL {pen}",
  ],
  channel: ["1", "2", "4"],
  timer: ["{0..3}"],
  events: [
    "SOUND {channel},{0..900},{300..400}:PRINT SQ(1);SQ(2);SQ(4)", "SOUND {128..255},{0..900},900,{0..16},{0..2},{0..2},{0..31}:PRINT SQ({channel});",
    "RELEASE {0..7}:PRINT SQ({channel});", "ENV {0..2},{1..9},{-2..2},{40..90}", "ENT {-2..2},{1..9},{-9..9},{1..9}", "ENV 2,={8..15},{0..999},9,0,99",
    "SOUND 135,0,1:SOUND 1,99,{1..9}:WHILE SQ(1)>127:WEND:PRINT SQ(1)", "SOUND 129,9,9:ON SQ(1) GOSUB 9100:FRAME",
    "AFTER {1..5},{timer} GOSUB {subroutine}:GOSUB 9130", "DI:AFTER 2,{0..1} GOSUB 9100:AFTER 4,{2..3} GOSUB 9110:GOSUB 9130:EI",
    "EVERY 900,{timer} GOSUB 9100:PRINT REMAIN({timer})>0;", "PRINT INKEY({0..80});JOY({0..2});LEN(INKEY$)", 'KEY {0..40},"{word}"',
    "KEY DEF {0..80},{0..1},{byte*1..3,}", "SPEED KEY {0..50},{1..9}", "SPEED INK {1..50},{1..9}", "SPEED WRITE {0..2}", "ON BREAK CONT", "ON BREAK GOSUB 9100", "CLEAR INPUT",
  ],
  // Loads A, BC, DE and HL, calls an entry, and leaves the registers to be printed.
  firmware: [
    "{registers}:e=&{writer}:GOSUB 9140", "{registers}:e=&{writer}:GOSUB 9140", "{cell}:e=&{cellWriter}:GOSUB 9140",
    "{registers}:e=&{givesA}:GOSUB 9140:PRINT PEEK(&8021);", "{cell}:e=&{givesHl}:GOSUB 9140:PRINT PEEK(&8026);PEEK(&8027);", "PRINT {s};",
  ],
  registers: ["r={0..255}:bc={0..6000}:de={0..639}:hl={0..399}"],
  cell: ["r={0..255}:bc={0..6000}:de={8..19}*256+{9..24}:hl={1..8}*256+{1..9}"],
  writer: ["BB5D", "BBEA", "BBF6", "BBF9", "BBC0", "BBC9", "BBDE", "BBE4", "BBFC", "BB90", "BB96", "BB9C", "BB9F", "BC59", "BD4C", "BBCF", "BBD2", "BBDB"],
  cellWriter: ["BB75", "BB66", "BC44", "BC4A", "BC4D", "BC50", "BB6C"],
  givesA: ["BB93", "BB99", "BBE1", "BBE7", "BBF0", "BC11", "BC2C", "BC2F", "BB60", "BD40"],
  givesHl: ["BB78", "BB69", "BB87", "BC1A", "BBC6", "BBCC", "BBD5", "BBD8", "BC20", "BC26", "BC29", "BC41", "BB42", "BD4F"],
};

export const TOPICS = [
  "numbers",
  "maths",
  "strings",
  "printing",
  "using",
  "flow",
  "data",
  "text",
  "graphics",
  "events",
  "firmware",
];

/** Programs POKE this address with 2 as they start and with 1 when they have finished. */
export const DONE_FLAG = 30000;

const OPENING = `
10 POKE ${DONE_FLAG},2:MODE {0..2}:ON ERROR GOTO 9300:DIM v(5),m%(3,4),s$(3):a={real}:b=-{0..99}.{1..99}:c={0..9}
20 i%={0..9}:j%={-99..99}:k%={0..9999}:a$="{word}":b$="{word}":s$(1)="{word}"
30 DEF FNf(a)=a*2+b:DEF FNg%(x,y%)=FNf(x)-y%:DEF FNs$(a$)=a$+"!"+LEFT$(b$,2)`;

const CLOSING = `
500 PRINT "."
9000 TROFF:POKE ${DONE_FLAG},1
9010 GOTO 9010
9100 PRINT "one";:RETURN
9110 PRINT "two";:FOR z=1 TO 3:IF z=2 THEN RETURN ELSE NEXT
9120 GOSUB 9100:RETURN
9130 t=TIME:WHILE TIME<t+50:WEND:RETURN
9140 RESTORE 9150:FOR z=0 TO 23:READ h$:POKE &8000+z,VAL("&"+h$):NEXT:POKE &8001,r
9141 z=&8003:w=bc:GOSUB 9142:w=de:GOSUB 9142:w=hl:GOSUB 9142:w=e:GOSUB 9142:CALL &8000:RETURN
9142 POKE z,w AND 255:POKE z+1,VAL("&"+LEFT$(HEX$(w,4),2)):z=z+3:RETURN
9150 DATA 3E,0,1,0,0,11,0,0,21,0,0,CD,0,0,32,21,80,22,26,80,C9,0,0,0
9200 DATA {-99..99}, {0..9}.{0..99} ,{word},"{word}",&{hex}
9210 DATA 1e{-5..5},,  {word}  ,{0..70000}:DATA 7
9300 PRINT "E";ERR;ERL;:IF ERL<9000 THEN RESUME NEXT ELSE RESUME 9000
`;

const MAX_DEPTH = 4;
const MAX_STATEMENT_CHARACTERS = 110;

export function generateProgram(seed: number, topic = TOPICS[seed % TOPICS.length]): string {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const between = (min: number, max: number): number => {
    state = Math.imul(state ^ state >>> 15, 0x2c1b3c6d) + 0x6d2b79f5 | 0;
    return min + (state >>> 1) % (max - min + 1);
  };
  const expand = (text: string, depth = 0): string =>
    text.replace(
      /\{(?:([a-z]\w*)\*?)?(?:(-?\d+)\.\.(-?\d+))?(.?)\}/gi,
      (_, name, min, max, separator) => {
        if (!name) return String(between(+min, +max));
        const choices = RULES[name].slice(0, depth < MAX_DEPTH ? undefined : 3);
        const one = (): string => expand(choices[between(0, choices.length - 1)], depth + 1);
        return Array.from({ length: min ? between(+min, +max) : 1 }, one).join(separator);
      },
    );

  const lines = [];
  const count = between(6, 14);
  while (lines.length < count) {
    const statement = expand(`{${topic}}`);
    if (statement.length <= MAX_STATEMENT_CHARACTERS) {
      lines.push(`\n${100 + 10 * lines.length} ${statement}`);
    }
  }
  return expand(OPENING) + lines.join("") + expand(CLOSING);
}
