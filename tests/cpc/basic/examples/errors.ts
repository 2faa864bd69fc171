import type { Example } from "../support.ts";

// deno-fmt-ignore
export const ERRORS: Example[] = [
  {
    name: "a syntax error opens its line for editing",
    lines: ["PRINT 1+*2"],
    screen: ["Syntax error in 10", "10 PRINT 1+*2"],
  },
  {
    name: "the logarithm of a negative number overflows",
    lines: ["PRINT LOG(-1):PRINT SQR(-1)"],
    screen: ["Overflow", "-1", "Improper argument in 10", "Ready"],
  },
  {
    name: "a large power overflows to a positive number",
    lines: ["PRINT (-10)^39;0^-1"],
    screen: ["Overflow", " 1.70141E+38 Division by zero", " 1.70141E+38", "Ready"],
  },
  {
    name: "hexadecimal beyond 16 bits is not a number",
    lines: ['PRINT VAL("&10000")'],
    screen: ["Overflow", "Type mismatch in 10", "Ready"],
  },
  {
    name: "DIM needs bounds",
    lines: ["DIM a,b$"],
    screen: ["Syntax error in 10", "10 DIM a,b$"],
  },
  {
    name: "an array beyond 64K is out of range, not out of memory",
    lines: ["ON ERROR GOTO 30:DIM a(9000):DIM b(20,20,20,20)", "END", "PRINT ERR;:RESUME NEXT"],
    screen: [" 7  9", "Ready"],
  },
  {
    name: "names have at most 40 characters",
    lines: ["ON ERROR GOTO 20:a1234567890123456789012345678901234567890=1", "PRINT ERR:END"],
    screen: [" 2", "10 ON ERROR GOTO 20:a1234567890123456789", "012345678901234567890=1"],
  },
  {
    name: "only ten strings can wait to be joined",
    lines: ['PRINT "a"+("a"+("a"+("a"+("a"+("a"+("a"+("a"+("a"+("a"+("a"+"a"))))))))))'],
    screen: ["String expression too complex in 10", "Ready"],
  },
  {
    name: "string space runs out",
    lines: ["DIM a$(300):FOR i=0 TO 300:a$(i)=SPACE$(255):NEXT"],
    screen: ["String space full in 10", "Ready"],
  },
  {
    name: "a function that calls itself fills the stack",
    lines: ["DEF FNa(x)=FNa(x)+1:PRINT FNa(1)"],
    screen: ["Memory full in 10", "Ready"],
  },
  {
    name: "GOSUB nests 83 deep",
    lines: ["ON ERROR GOTO 30", "d=d+1:GOSUB 20", "PRINT d;ERR:END"],
    screen: [" 84  7", "Ready"],
  },
  {
    name: "crossed loops are found before they run",
    lines: ["FOR i=1 TO 2", "FOR j=1 TO 2", "NEXT i", "NEXT j"],
    screen: ["Unexpected NEXT in 40", "Ready"],
  },
  {
    name: "an integer loop overflows",
    lines: ["FOR i%=32760 TO 32767 STEP 5:PRINT i%;:NEXT"],
    screen: [" 32760  32765", "Overflow in 10", "Ready"],
  },
  {
    name: "bad DATA is blamed on its own line",
    lines: ["ON ERROR GOTO 30:READ a", "DATA 1x", "PRINT ERR;ERL:END"],
    screen: [" 2  20", "20 DATA 1x"],
  },
  {
    name: "RESUME runs the statement again",
    lines: ["ON ERROR GOTO 20:a=1/b:PRINT a:END", "b=2:RESUME"],
    screen: [" 0.5", "Ready"],
  },
  {
    name: "RESUME NEXT goes on after the first statement of an IF",
    lines: ['ON ERROR GOTO 30:IF 1/0 THEN PRINT "a":PRINT "b"', "PRINT ERR;ERL:END", "RESUME NEXT"],
    screen: ["b", " 0  10", "Ready"],
  },
  {
    name: "an error in the handler stops the program",
    lines: ["ON ERROR GOTO 20:ERROR 7", "PRINT ERR:ERROR 5"],
    screen: [" 7", "Improper argument in 20", "Ready"],
  },
  {
    name: "a handler must resume",
    lines: ["ON ERROR GOTO 20:ERROR 7", "PRINT ERR"],
    screen: [" 7", "RESUME missing in 20", "Ready"],
  },
  {
    name: "a message turns the display back on",
    lines: ["PRINT CHR$(21):TAG:ERROR 99"],
    screen: ["Unknown error in 10", "Ready"],
  },
  {
    name: "symbols cannot move once HIMEM has",
    lines: ["MEMORY &7FFF:SYMBOL AFTER 32"],
    screen: ["Improper argument in 10", "Ready"],
  },
  {
    name: "direct commands have no line to blame",
    lines: ["END"],
    typed: "def fna=1\ngoto 5\nwhile 1\n",
    screen: [
      "Ready", "def fna=1", "Invalid direct command", "Ready", "goto 5", "Line does not exist",
      "Ready", "while 1", "WEND missing", "Ready",
    ],
  },
];
