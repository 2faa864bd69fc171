/** Seeded SAM BASIC programs that use the whole language, mostly sensibly, and always end. */

/** A program that reaches its last line sets this byte. */
export const FINISHED_ADDRESS = 17000;

type Make = () => string;

export function randomProgram(seed: number): string {
  return new Writer(seed).program();
}

class Writer {
  #state: number;
  #depth = 0;
  #loops = 0;
  #inProcedure = false;
  #mode: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1) ^ 0x5bd1e995;
    this.#mode = this.pick([4, 4, 4, 4, 4, 3, 3, 2, 1]);
  }

  int(least: number, most: number): number {
    const state = this.#state = this.#state + 0x6d2b79f5 | 0;
    let bits = Math.imul(state ^ state >>> 15, state | 1);
    bits ^= bits + Math.imul(bits ^ bits >>> 7, bits | 61);
    return least + ((bits ^ bits >>> 14) >>> 0) % (most - least + 1);
  }

  pick<Item>(items: Item[]): Item {
    return items[this.int(0, items.length - 1)];
  }

  /**
   * Expands a template. `{1,5}` is a number in that range, `[a|b]` a choice, and `<name>` one of
   * the forms below.
   */
  expand(template: string): string {
    let text = template;
    for (let before = ""; before !== text;) {
      before = text;
      text = text.replace(/\[([^[\]]*)\]/, (_, choices) => this.pick(choices.split("|")));
    }
    return text.replace(/\{(-?\d+),(-?\d+)\}|<(\w+)>/g, (_, least, most, form) => {
      return form ? this.#forms[form]() : `${this.int(+least, +most)}`;
    });
  }

  /** One of the templates, or of the plain ones once the nesting is deep enough. */
  nested(plain: string[], compound: string[], limit = 4): string {
    const template = this.pick(this.#depth >= limit || this.int(0, 2) === 0 ? plain : compound);
    this.#depth++;
    const text = this.expand(template);
    this.#depth--;
    return text;
  }

  #forms: Record<string, Make> = {
    n: () => this.nested(NUMBERS, NUMBER_FORMS),
    s: () => this.nested(STRINGS, STRING_FORMS),
    if: () => this.nested(CONDITIONS, CONDITIONS),
    xy: () => this.expand("[{0,255}|{40,200}|{40,200}|{9,200}.{0,9}],[{30,140}|{-9,170}]"),
    colour: () => this.expand(COLOUR),
    ink: () => this.expand("[|||<colour>;|<colour>,<colour>;]"),
    item: () => this.expand(this.pick(PRINT_ITEMS)),
    do: () => this.expand(this.pick(this.pick(this.#mode > 2 ? ANY_MODE_AND_BLOCKS : ANY_MODE))),
  };

  /** Rows of statements, whose loops all end. */
  block(size: number, level = 0): string[] {
    const rows: string[] = [];
    const inner = (): string[] => this.block(this.int(1, 2), level + 1);
    const row = (template: string): string => this.expand(template);
    while (rows.length < size) {
      const counter = `${this.#inProcedure ? "k" : "i"}${this.#loops++}`;
      const choice = level > 1 ? 99 : this.int(0, 24);
      if (choice === 0) {
        const range = "[1 TO {0,4}|{2,6} TO 1 STEP -2|0 TO 1 STEP .{3,6}]";
        rows.push(row(`FOR ${counter}=${range}`), ...inner(), `PRINT ${counter};: NEXT ${counter}`);
      } else if (choice === 1) {
        rows.push(row(`LET ${counter}=0: DO [|WHILE ${counter}<{0,3}|UNTIL ${counter}>1]`));
        rows.push(`LET ${counter}=${counter}+1`, ...inner());
        rows.push(row(`[EXIT IF <if>|LOOP IF ${counter}=1|REM pass]`));
        rows.push(row(`LOOP [UNTIL ${counter}>2|WHILE ${counter}<2]`));
      } else if (choice === 2) {
        rows.push(row("IF <if>"), ...inner());
        if (this.int(0, 1)) rows.push(row("ELSE IF [a|b|c]>{0,5}"), ...inner());
        if (this.int(0, 1)) rows.push("ELSE", ...inner());
        rows.push("END IF");
      } else if (choice < 6) {
        rows.push(row("[IF <if> THEN <do>[|: <do>][|: ELSE <do>]|ON {0,3}: <do>: <do>]"));
      } else if (choice < 10 && !this.#inProcedure) {
        rows.push(row(this.pick(CALLS)));
      } else {
        rows.push(row("<do>[||: <do>]"));
      }
    }
    return rows;
  }

  program(): string {
    const rows = [
      `MODE ${this.#mode}: SCROLL CLEAR: RANDOMIZE {1,65535}[|: CSIZE 8,8]`,
      "[ON ERROR trouble|ON ERROR trouble|ON ERROR GO SUB 8100|REM errors stop the program]",
      'LET a={0,9},b={-9,99},c={0,9}.{1,999},big total={1,9999999},a$="Mostly harmless",b$="42"',
      'DIM v(6),m(3,4),t$(3,5),w$(6): LET v(2)=7,m(2,3)=-1.5,t$(2)="towel"',
      "POKE 17100,1,{0,255},{0,9},201: POKE UDG CHR$ 144,{0,127},{0,255},24,60,{0,255},9,{0,255},1",
      this.#mode > 2 ? 'PRINT "Sam": GRAB g$,0,[160|168],{2,30},{2,12}' : "REM no sprites",
    ].map((row) => this.expand(row));
    rows.push(...this.block(this.int(4, 12)), "GO TO 9990");
    this.#inProcedure = true;
    const definitions = [
      "LABEL routine: <do>: RETURN",
      "<do>: RETURN",
      'DATA {0,99},a+{1,5},"text",{0,9}.5: DATA -{1,9},b$,&{10,99}',
      "DEF PROC plain",
      ...this.block(2, 1),
      "END PROC",
      "DEF PROC mixed a,b$,c",
      'DEFAULT c=9,b$="none": LOCAL b,u$: LET b=a+1,u$=b$+"!"',
      ...this.block(2, 1),
      "PRINT a;b;c;u$: END PROC",
      "DEF PROC change REF x,REF x$,REF x()",
      'LET x=x+{1,9},x$=x$+"*",x(1)=x: END PROC',
      "DEF PROC down n: IF n>0 THEN PRINT n;: down n-1: PRINT n;",
      "END PROC",
      "DEF PROC each DATA: DO WHILE ITEM=2: READ a: PRINT a;: LOOP: END PROC",
      "DEF PROC escape: LOCAL a: LET a=0: POP b: GO TO 9990",
      "END PROC",
      "DEF FN half(x)=x/2+a: DEF FN both$(x$,n)=x$+STR$ n: DEF FN seven=7",
    ].map((row, index) => `${7000 + 10 * index} ${this.expand(row)}`);
    return [
      ...rows.map((row, index) => `${10 * (index + 1)} ${row}`),
      ...definitions,
      '8000 DEF PROC trouble: PRINT "E";error;: END PROC',
      '8100 PRINT "E";error;"@";lino;":";stat;: RETURN',
      `9990 POKE ${FINISHED_ADDRESS},1`,
      "9999 GO TO 9999\n",
    ].join("\n");
  }
}

const NUMBERS = ["{0,9}", "{0,9}", "{0,999}", "{0,99}.{0,99}", "[a|b|c|big total]", "[a|b|c]"];
const NUMBER_FORMS = [
  "<n>[+|-|*|/]<n>",
  "<n>[+|-|*]<n>",
  "(<n>[+|-]<n>)",
  "<n> [MOD|DIV] [{1,9}|-3|2.5]",
  "({0,999} [BAND|BOR] {0,255})",
  "(<n> [AND|OR] <n>)",
  "(<if>)",
  "[-|ABS |SGN |INT |INT |NOT ]<n>",
  "[a|b|c|{0,9}]^[2|3|{0,5}]",
  "[{1,9}E{-12,20}|.{1,9999}|&{0,9999}|BIN 1{0,1}{0,1}1|PI|{1,999999999}]",
  "[RND|RND({1,99})|RND(<n>)]",
  "[SQR ABS <n>|INT (100*[SIN|COS|ATN|TAN] {1,9})|[LN|EXP|SIN|COS] {1,9}|[ASN|ACS] .{1,9}|2^.{1,9}]",
  "[v({1,6})|m({1,3},{1,4})|v(a)]",
  "[LEN|CODE] (<s>)",
  '[VAL STR$ <n>|VAL "{1,9}*a"|VAL b$]',
  'INSTR([|{1,5},]<s>,"[s|ly|l#s|2]")',
  "[FN half(<n>)|FN seven]",
  "LENGTH({1,2},[a$|v()|m()|t$])",
  "[POINT(<xy>)|PEEK {17100,17110}|DPEEK {17100,17110}|USR 17100|UDG CHR$ {32,168}|SVAR {0,9}]",
  "[PEEK SVAR [54|55|64|65|66|92]|RAMTOP|XMOUSE|YMOUSE|BUTTON 0|IN 252|ITEM|xrg]",
];
const STRINGS = ['"[|x|Ford|two words|12.5|a ""b""]"', "[a$|b$|w$|t$({1,3})]"];
const STRING_FORMS = [
  "<s>+<s>",
  "a$([{1,9}|{1,5} TO {0,9}| TO {0,9}|{1,9} TO ])",
  "(<s>)([ TO 1|2 TO ])",
  "t$({1,3},[{1,5}|2 TO 4])",
  "(<s> AND (<if>))",
  "STR$ (<n>)",
  "[CHR$ {32,126}|CHR$ {128,146}|HEX$ {0,99999}|BIN$ {0,300}|INKEY$]",
  "STRING$({0,6},<s>)",
  'TRUNC$ (<s>+"  ")',
  '[FN both$(<s>,<n>)|VAL$ "a$( TO 3)"|MEM$(17104 TO 17103)]',
  "SCREEN$({0,4},{0,9})",
];
const CONDITIONS = [
  "<n>[=|<|>|<=|>=|<>]<n>",
  "<s>[=|<|>|<=|>=|<>]<s>",
  "[a|b|c][<|>]{0,9} [AND|OR] [a|b|c][=|<>]{0,9}",
];
const COLOUR =
  "[PEN {0,15}|PEN {1,17}|PAPER {0,15}|OVER {0,3}|INVERSE {0,1}|BRIGHT {0,1}|FLASH {0,1}]";
const PRINT_ITEMS = [
  "<n>",
  "<n>",
  "<s>",
  "<s>",
  "AT {0,18},{0,31};<s>",
  "TAB {0,40};<n>",
  "<colour>;<s>",
  "CHR$ [6|8|9|10|11|12|13|14];<s>",
];
const TEXT = [
  "PRINT <item>[|;|,]",
  "PRINT <item>[;|,|']<item>[|;]",
  "PRINT [|#0;AT {0,1},{0,9};a;|#2;<n>]",
];
const VARIABLES = [
  "LET [a|b|c|big total|v({1,6})|m({1,3},{1,4})]=<n>",
  "LET [b$|w$|t$({1,3})|a$({1,5} TO {4,8})|t$({1,3},{1,5})]=<s>",
  "LET a={0,6},fresh=<n>,u$=<s>",
  "DEFAULT fresh=<n>,u$=<s>",
  "DIM [v({6,40})|m(3,4)|t$(3,{5,9})|z$(2,2,2)]",
  "[RESTORE: READ a,b,u$|READ [a|c]|RESTORE routine: READ LINE u$: PRINT u$]",
  "[POKE {17104,17110},{-9,255}|DPOKE {17104,17110},{0,65535}|POKE 17104,b$( TO 1)|RANDOMIZE {1,99}]",
];
// On the ROM, BLITZ bends a DRAW TO at random unless the last DRAW to run was a DRAW TO as well.
const DRAWING = [
  "PLOT <ink><xy>",
  "PLOT <xy>: DRAW <ink>{-60,60},{-40,40}",
  "DRAW TO <ink><xy>",
  "PLOT {90,160},{60,110}: DRAW <ink>{-40,40},{-30,30},{-3,3}.{0,9}",
  "CIRCLE <ink><xy>,{0,90}",
  "RECORD TO r$: PLOT <xy>: PEN {1,7}: DRAW 5,-3: DRAW TO <xy>: RECORD STOP: LET xos={0,9}: BLITZ r$",
];
const SETTINGS = [
  "<colour>",
  "<colour>",
  "PALETTE [|{0,15},{0,127}|{0,15},{0,127},{0,127}|{0,15},{0,127} LINE {0,150}]",
  "[BORDER {0,15}|CLS|CLS 1|CLS #|BLOCKS {0,1}|FATPIX {0,1}]",
  "[CSIZE [6|8],[8|9|16|{6,32}]|WINDOW [|{0,9},{10,31},{0,2},{3,9}]]",
  "LET [xos={0,9}|yos={0,9}|xrg=512|yrg=384]",
  "[BEEP .0{1,5},{-20,30}|ZAP|POW|BOOM|ZOOM|SOUND {0,31},{0,255}|PAUSE {1,5}|OUT 255,{0,255}]",
  '[CALL 17100|KEY {1,60},65|DEF KEYCODE 200,a$|DISPLAY 1|SCREEN 1|OPEN #5;"s": CLOSE #5|DUMP]',
];
const BLOCKS = [
  "PUT [|OVER {0,3};|INVERSE 1;]<xy>,g$[||,g$]",
  "GRAB g$,<xy>,{1,40},{1,30}",
  "[ROLL|SCROLL] {1,4}[|,{1,9}|,{1,6},{0,99},{99,160},{16,99},{9,60}]",
  "CIRCLE 120,80,{5,60}: FILL [|PEN {0,15};|USING STRING$(32,a$( TO 4));]120,80",
];
const ANY_MODE = [TEXT, TEXT, TEXT, VARIABLES, VARIABLES, DRAWING, SETTINGS];
const ANY_MODE_AND_BLOCKS = [...ANY_MODE, BLOCKS];
const CALLS = [
  "[GO SUB routine|GO SUB 7010|GO SUB ON {0,3};7000,7010]",
  "[plain|down {0,4}|each <n>,<n>]",
  "mixed <n>[|,<s>|,<s>,<n>]",
  "change [a|b],[a$|b$],v(): PRINT a;b;b$;v(1)",
  '[LIST 10 TO 20|KEYIN "LET a=a+1"|KEYIN "9000 REM"|DELETE 8200 TO 9000|IF a>8 THEN escape]',
];
