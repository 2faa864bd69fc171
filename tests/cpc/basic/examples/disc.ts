import type { Example } from "../support.ts";

// deno-fmt-ignore
export const DISC: Example[] = [
  {
    name: "SAVE keeps a backup, and CAT lists by name",
    lines: ['SAVE"b":SAVE"b":SAVE"a",a:SAVE"c",b,0,3000:CAT'],
    screen: [
      "", "Drive A: user  0", "", "A       .      1K   C       .BIN   4K",
      "B       .BAK   1K   T       .BAS   1K", "B       .BAS   1K", "", "170K free", "", "Ready",
    ],
  },
  {
    name: "data files read back",
    lines: [
      'OPENOUT"x":WRITE#9,1,"a,b",2.5:PRINT#9,"one, two";3:PRINT#9,"last":CLOSEOUT',
      'OPENIN"x":INPUT#9,a,b$,c,d$,e$:PRINT a;b$;c;d$;"|";e$;EOF',
      "LINE INPUT#9,l$:PRINT l$:INPUT#9,a",
    ],
    screen: [" 1 a,b 2.5 one|two 3  0", "last", "EOF met in 30", "Ready"],
  },
  {
    name: "binary files load above HIMEM",
    lines: [
      'POKE &8000,7:SAVE"c",b,&8000,1:MEMORY &7FFF:LOAD"c",&9000:PRINT PEEK(&9000)',
      'LOAD"c",&7800:PRINT HIMEM:LOAD"c",&6000',
    ],
    screen: [" 7", " 30719", "Memory full in 20", "Ready"],
  },
  {
    name: "CHAIN MERGE keeps variables",
    lines: [
      'OPENOUT"x":PRINT#9,"20 ?a;b$":PRINT#9,"40 list 20-":CLOSEOUT:a=5:b$="lit"',
      'CHAIN MERGE "x",20,DELETE 30', "REM gone",
    ],
    screen: [" 5 lit", "20 PRINT a;b$", "40 LIST 20-", "Ready"],
  },
  {
    name: "protected programs run",
    lines: ['IF PEEK(30000) THEN PRINT "again":END', 'POKE 30000,1:SAVE"p",p:RUN"p"'],
    screen: ["again", "Ready"],
  },
  {
    name: "a missing file is error 32",
    lines: ['ON ERROR GOTO 20:LOAD"zz":OPENIN"a*":PRINT#9,1:END', "PRINT ERR;DERR:RESUME NEXT"],
    screen: [
      "", "ZZ      .    not found", " 32  146", "", "Bad command", " 32  144", " 31  144", "Ready",
    ],
  },
  {
    name: "bar commands rename and erase",
    lines: ['SAVE"a":|REN,"b.bas","a.bas":|ERA,"q*":|ERA,"t.*":|USER,20:CAT'],
    screen: [
      "", "Q???????.    not found", "", "Bad command", "", "Drive A: user  0", "",
      "B       .BAS   1K", "", "177K free", "", "Ready",
    ],
  },
  {
    name: "the file buffer comes off HIMEM",
    lines: [
      'OPENOUT"x":PRINT HIMEM:CLOSEOUT:PRINT HIMEM',
      'OPENOUT"x":MEMORY HIMEM-1:CLOSEOUT:PRINT HIMEM',
    ],
    screen: [" 38523", " 42619", " 38522", "Ready"],
  },
  {
    name: "an unnumbered line stops a listing from loading",
    lines: ['OPENOUT"x":PRINT#9,"10 rem":PRINT#9,"cls":CLOSEOUT:LOAD"x"'],
    screen: ["Direct command found", "Ready"],
  },
  {
    name: "RUN starts machine code",
    lines: [
      'FOR i=0 TO 6:READ b:POKE &8000+i,b:NEXT:SAVE"m",b,&8000,7,&8000:RUN"m"',
      "DATA &3E,77,&CD,&5A,&BB,&18,&FE",
    ],
    screen: ["M"],
  },
  {
    name: "|DIR lists in the directory's order",
    lines: ['SAVE"b":SAVE"a":|DIR'],
    screen: [
      "", "Drive A: user  0", "", "T       .BAS   B       .BAS", "A       .BAS", "", "175K free",
      "", "Ready",
    ],
  },
  {
    name: "a message breaks at a space in MODE 0",
    lines: ['MODE 0:LOAD"zz"'],
    screen: ["", "ZZ      .    not", "found", "Ready"],
  },
];
