import type { Example } from "../support.ts";

// deno-fmt-ignore
export const DEVICES: Example[] = [
  {
    name: "control codes move and erase",
    lines: ['PRINT "abcdef";STRING$(3,8);CHR$(18);CHR$(10);"x";CHR$(31);CHR$(9);CHR$(1);"y"'],
    screen: ["abc     y", "Ready"],
  },
  {
    name: "a window scrolls by itself",
    lines: ['PRINT "top":WINDOW 3,6,2,3:FOR i=1 TO 4:PRINT i:NEXT', "GOTO 20"],
    screen: ["top", "   3", "   4"],
  },
  {
    name: "far positions wrap as single bytes",
    lines: ['LOCATE 130,1:PRINT "b";:LOCATE 1,200:PRINT "c";', "GOTO 20"],
    screen: ["c", "", "b"],
  },
  {
    name: "COPYCHR$ reads characters in other pens",
    lines: [
      'PEN 2:PRINT "Q";CHR$(143):PEN 1:LOCATE 1,1:a$=COPYCHR$(#0)',
      "LOCATE 2,1:b$=COPYCHR$(#0):CLS:PRINT a$;ASC(b$)",
    ],
    screen: ["Q 32", "Ready"],
  },
  {
    name: "lines are dashed from their lower end",
    lines: [
      "MASK &X11000000:MOVE 30,0:DRAW 0,0",
      "FOR x=0 TO 30 STEP 2:r$=r$+HEX$(TEST(x,0)):NEXT:PRINT r$",
    ],
    screen: ["1100000011000000", "Ready"],
  },
  {
    name: "FILL stops at the graphics pen",
    lines: [
      "ORIGIN 0,0,0,99,0,50:MOVE 40,0:DRAW 40,60:MOVE 9,9:FILL 2",
      "PRINT TEST(38,48);TEST(40,9);TEST(42,9)",
    ],
    screen: [
      " 2  1  0", "Ready", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
      "", "ÒÒ", "  ", "  ", "  ",
    ],
  },
  {
    name: "write modes combine pens",
    lines: ["FOR m=0 TO 3:PLOT 0,0,1,0:PLOT 0,0,3,m:PRINT TEST(0,0);:NEXT"],
    screen: [" 3  2  1  3", "Ready"],
  },
  {
    name: "INPUT asks again until the reply fits",
    lines: ['INPUT "n";a$,b(1):PRINT a$;b(1)'],
    typed: "x\nx,y\n ab c , 3\n",
    screen: [
      "n? x", "?Redo from start", "n? x,y", "?Redo from start", "n?  ab c , 3", "ab c 3", "Ready",
    ],
  },
  {
    name: "LINE INPUT takes everything",
    lines: ['LINE INPUT;"p",a$:PRINT "["a$"]"'],
    typed: ' a,"b \n',
    screen: ['p a,"b [ a,"b ]', "Ready"],
  },
  {
    name: "RANDOMIZE asks for a seed",
    lines: ["RANDOMIZE:PRINT RND"],
    typed: "x\n5\n",
    screen: ["Random number seed ? x", "Random number seed ? 5", " 0.771940658", "Ready"],
  },
  {
    name: "keys can be redefined and expanded",
    lines: ['KEY DEF 69,1,130:KEY 2,"hi":LINE INPUT a$'],
    typed: "aB£\n",
    screen: ["? hiB£", "Ready"],
  },
  {
    name: "a sound queue holds four",
    lines: [
      "FOR i=1 TO 5:SOUND 1,100,50:PRINT SQ(1);:NEXT",
      "SOUND 66,1:PRINT SQ(2);:RELEASE 2:PRINT SQ(2)",
    ],
    screen: [" 132  131  130  129  128  67  132", "Ready"],
  },
  {
    name: "sounds for several channels wait for each other",
    lines: ["SOUND 1,100,50:SOUND 3,1,9:PRINT SQ(1);SQ(2);SQ(4)"],
    screen: [" 131  11  4", "Ready"],
  },
  {
    name: "a hardware envelope that ends a sound lasts 256 steps",
    lines: [
      "ENV 1,=9,2000:t=TIME:SOUND 1,100,-1,5,1", "WHILE SQ(1)>127:WEND:PRINT (TIME-t+15)\\30",
    ],
    screen: [" 26", "Ready"],
  },
  {
    name: "FRAME and WAIT keep step with the display",
    lines: [
      "t=TIME:FOR i=1 TO 50:FRAME:NEXT:PRINT (TIME-t+20)\\60",
      "t=TIME:FOR i=1 TO 50:WAIT &F500,1:NEXT:PRINT (TIME-t+20)\\60",
    ],
    screen: [" 5", " 5", "Ready"],
  },
  {
    name: "OUT switches banks of RAM",
    lines: ["OUT &7F00,&C4:POKE &4000,5:OUT &7F00,&C0:PRINT PEEK(&4000)"],
    screen: [" 0", "Ready"],
  },
  {
    name: "CALL passes its count of parameters in A",
    lines: ['CALL &BB90,1,1:PRINT "x";:PEN 1:CALL &BD37:CALL &BC65:CALL &BB18:PRINT "k"'],
    typed: "a",
    screen: ["xk", "Ready"],
  },
  {
    name: "machine code can add bar commands",
    lines: [
      'FOR i=0 TO 25:READ h$:POKE &8000+i,VAL("&"+h$):NEXT:CALL &8000:|HI,65:|HI,66',
      "DATA 01,09,80,21,20,80,C3,D1,BC,0E,80,C3,11,80,48,C9,00,DD,7E,00,C3,5A,BB,0,0,0",
    ],
    screen: ["AB", "Ready"],
  },
  {
    name: "a frame flyback event runs behind BASIC",
    lines: [
      'FOR i=0 TO 15:READ h$:POKE &8000+i,VAL("&"+h$):NEXT:CALL &8000',
      "FRAME:POKE &8030,0:FOR i=1 TO 50:FRAME:NEXT:PRINT PEEK(&8030)",
      "DATA 21,20,80,06,81,11,0B,80,C3,D7,BC,21,30,80,34,C9",
    ],
    screen: [" 50", "Ready"],
  },
  {
    name: "BASIC prints through a patched jumpblock",
    lines: [
      "FOR i=0 TO 2:POKE &8005+i,PEEK(&BB5A+i):NEXT",
      "POKE &8000,&FE:POKE &8001,97:POKE &8002,32:POKE &8003,1:POKE &8004,&3C",
      'POKE &BB5A,&C3:POKE &BB5B,0:POKE &BB5C,&80:PRINT "banana"', "GOTO 40",
    ],
    screen: ["bbnbnb"],
  },
  {
    name: "the firmware gives the graphics window's height",
    lines: [
      "FOR i=0 TO 6:READ b:POKE &8000+i,b:NEXT:CALL &8000:PRINT PEEK(&8010)",
      "DATA &CD,&D8,&BB,&22,&10,&80,&C9",
    ],
    screen: [" 1", "Ready"],
  },
  {
    name: "inks and the mode can be POKEd",
    lines: [
      "POKE &B72F,&C3:PRINT CHR$(143):POKE &B7C3,0:PRINT CHR$(143):POKE &B7C3,1",
      "a=TEST(0,399):b=TEST(4,399):c=TEST(30,383):PEN 1:CLS:PRINT a;b;c",
    ],
    screen: [" 1  2  2", "Ready"],
  },
  {
    name: "the printer wraps only on reaching its width",
    lines: [
      'WIDTH 5:PRINT#8,"ab";SPC(4);:PRINT POS(#8);:WIDTH 1:PRINT#8,"cde";SPC(0);:PRINT POS(#8)',
    ],
    screen: [" 2  2", "Ready"],
  },
  {
    name: "the window's edges can be PEEKed",
    lines: ["WINDOW 3,30,2,9:PRINT PEEK(&B729);PEEK(&B72A);PEEK(&B72B);PEEK(&B72C);PEEK(&B727)"],
    screen: ["", "   1  2  8  29  15", "  Ready"],
  },
];
