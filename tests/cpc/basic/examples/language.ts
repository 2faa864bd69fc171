import type { Example } from "../support.ts";

// deno-fmt-ignore
export const LANGUAGE: Example[] = [
  {
    name: "operators bind as on the CPC",
    lines: ["PRINT 2^-1^2;-2^-2;NOT -1+1;1 AND NOT 2;2*-3+1;17\\5 MOD 2;1<2=-1"],
    screen: [" 0.5 -0.25 -1  1 -5  1 -1", "Ready"],
  },
  {
    name: "integers overflow quietly into reals",
    lines: ["PRINT 32767+1;-32768\\-1;-&8000;200*200;&FFFF"],
    screen: [" 32768  32768  32768  40000 -1", "Ready"],
  },
  {
    name: "blanks inside a number are ignored",
    lines: ["PRINT 1 2;1 .5;1E 2;& FF;&H1f;&x101"],
    screen: [" 12  1.5  100  255  31  5", "Ready"],
  },
  {
    name: "numbers print with nine digits, or six beside an exponent",
    lines: ["PRINT 1/7;1/11;1E9;999999999;9.9999995E20:WRITE 1/11,1E10"],
    screen: [
      " 0.142857143  9.09091E-02  1E+09", " 999999999  1.00000E+21", "9.09090909E-02,1E+10",
      "Ready",
    ],
  },
  {
    name: "square roots are inexact in the same way",
    lines: ["PRINT SQR(25)=5;SQR(1E10);SQR(144)-12", "FOR i=1 TO 40:n=n-(SQR(i*i)=i):NEXT:PRINT n"],
    screen: [" 0  99999.9998  3.72529E-09", " 11", "Ready"],
  },
  {
    name: "elementary functions match to the last bit",
    lines: [
      "PRINT SIN(2)-0.909297427;EXP(3)-20.0855369", "PRINT LOG(7)-1.94591015;ATN(3)-1.24904577",
      "DEG:PRINT COS(90);TAN(45);SIN(1E-5)",
    ],
    screen: [
      "-2.32831E-10  2.98023E-08", "-9.31323E-10  2.32831E-09", " 0  1  1.74533E-07", "Ready",
    ],
  },
  {
    name: "ROUND, INT and FIX",
    lines: ["PRINT ROUND(1E20,2);ROUND(5,-1);ROUND(-0.4);ROUND(2.345,2);INT(-32768.5);FIX(-0.5)"],
    screen: [" 1E+20  10  0  2.35 -32769  0", "Ready"],
  },
  {
    name: "VAL reads as much as is a number",
    lines: ['PRINT VAL("");VAL("abc");VAL("1e+");VAL(" -.5");VAL("12abc");VAL("&x12")'],
    screen: [" 0  0  1 -0.5  12  1", "Ready"],
  },
  {
    name: "RND gives the true sequence",
    lines: ["PRINT RND;RND(0):RANDOMIZE 1984:PRINT RND;RND(-5)"],
    screen: [" 0.271940658  0.271940658", " 0.146940658  0.771940658", "Ready"],
  },
  {
    name: "string functions",
    lines: [
      'a$="Volt Maze"', 'PRINT LEFT$(a$,4);RIGHT$(a$,20);MID$(a$,6,2);UPPER$(a$);INSTR(3,a$,"a")',
      'MID$(a$,8)="pping":PRINT a$;HEX$(-1);BIN$(5,4)',
    ],
    screen: ["VoltVolt MazeMaVOLT MAZE 7", "Volt MappFFFF0101", "Ready"],
  },
  {
    name: "a variable keeps the type that it first had",
    lines: ["FOR i=1 TO 2:a=1.6:PRINT a;:DEFINT a:NEXT:PRINT a"],
    screen: [" 1.6  1.6  0", "Ready"],
  },
  {
    name: "subscripts take either bracket",
    lines: ["a (1)=5:PRINT a[1];a(1]"],
    screen: [" 5  5", "Ready"],
  },
  {
    name: "a function sees only its own parameters",
    lines: ["DEF FNa(x)=FNb(1)+x:DEF FNb(y)=x*10+y:x=2:PRINT FNa(5)"],
    screen: [" 26", "Ready"],
  },
  {
    name: "variables lie where they do on the CPC",
    lines: ['a=1:b%=2:c$="x"+"y":DIM d(2)', 'PRINT @a;@b%;@d(1);FRE("");PEEK(@c$+2)'],
    screen: [" 469  478  501  42104  166", "Ready"],
  },
  {
    name: "strings from the program's text take no room",
    lines: ['a$="abc":b$=a$:READ c$:PRINT FRE(0)', "DATA def"],
    screen: [" 42170", "Ready"],
  },
  {
    name: "strings are collected when memory runs out",
    lines: [
      "MEMORY 3000:DIM s$(5)", "FOR i=1 TO 99:s$(i MOD 6)=STRING$(200,i+20):NEXT",
      'PRINT ASC(s$(0));ASC(s$(3));FRE("")',
    ],
    screen: [" 116  119  1267", "Ready"],
  },
  {
    name: "a program can POKE its own text",
    lines: ['POKE 394,66:PRINT "AAAAAAAAAAAA"'],
    screen: ["AABAAAAAAAAA", "Ready"],
  },
  {
    name: "system variables can be read, and TIME set",
    lines: ["POKE &B8B4,0:POKE &B8B5,0:PRINT TIME<9;PEEK(6);PEEK(&B7C3);PEEK(&AE5F);PEEK(&AE66)"],
    screen: ["-1  145  1  166  179", "Ready"],
  },
  {
    name: "FOR looks ahead for its NEXT",
    lines: ['FOR i=1 TO 0:FOR j=1 TO 2:PRINT "no":NEXT j:NEXT i:PRINT i;j'],
    screen: [" 1  0", "Ready"],
  },
  {
    name: "a step of zero ends only at the limit",
    lines: ["FOR i=1 TO 3 STEP 0:n=n+1:IF n=4 THEN i=3", "NEXT:PRINT n"],
    screen: [" 4", "Ready"],
  },
  {
    name: "WHILE loops nest",
    lines: ["WHILE i<2:i=i+1:j=0:WHILE j<2:j=j+1:PRINT i*10+j;:WEND:WEND"],
    screen: [" 11  12  21  22", "Ready"],
  },
  {
    name: "ELSE belongs to the nearest IF",
    lines: ['IF 1 THEN IF 0 THEN PRINT "a" ELSE PRINT "b" ELSE PRINT "c"'],
    screen: ["b", "Ready"],
  },
  {
    name: "DATA is trimmed unless it is quoted",
    lines: ['READ a$,b$,c,d$:PRINT a$"|"b$"|"c"|"d$', 'DATA " a,b " , c d ,&10,"e'],
    screen: [" a,b |c d| 16 |e", "Ready"],
  },
  {
    name: "PRINT moves whole items and zones to the next row",
    lines: ['PRINT STRING$(36,"-");"abcde",1,,2;TAB(3)"x";SPC(42)"y"'],
    screen: ["------------------------------------", "abcde         1", " 2", "  x  y", "Ready"],
  },
  {
    name: "PRINT USING signs and rounding",
    lines: ['PRINT USING "+##.## ##.##- ##.##+ .# #";0;-0.001;-1;0.96;9.5'],
    screen: [" +0.00  0.00   1.00- %1.0 %10", "Ready"],
  },
  {
    name: "PRINT USING commas and currency",
    lines: ['PRINT USING "#,###,###.## $$#,### **#";1234567.891;-1234;-5'],
    screen: ["1,234,567.89 -$1,234 *-5", "Ready"],
  },
  {
    name: "PRINT USING gives zero one digit before an exponent",
    lines: ['PRINT USING "+######.##^^^^ ###^^^^";0;123456'],
    screen: ["     +0.00E+00  12E+04", "Ready"],
  },
  {
    name: "PRINT USING shows at most twenty digits",
    lines: ['PRINT USING "#.##########";6565790920000:PRINT USING "##";1E30'],
    screen: ["%6565790920000.0000000", "% 1E+30", "Ready"],
  },
  {
    name: "TRON shows each line",
    lines: ["TRON", "PRINT 1:GOTO 30", "TROFF"],
    screen: ["[20] 1", "[30]", "Ready"],
  },
  {
    name: "timers interrupt by priority",
    lines: [
      "DI:AFTER 2,0 GOSUB 30:AFTER 3,3 GOSUB 40:FOR i=1 TO 99:NEXT:EI", "PRINT REMAIN(0):END",
      'PRINT "low":RETURN', 'PRINT "high":RETURN',
    ],
    screen: ["high", "low", " 0", "Ready"],
  },
  {
    name: "ticks that come while disabled are all kept",
    lines: [
      "DI:EVERY 5 GOSUB 30:FOR i=1 TO 22:FRAME:NEXT:r=REMAIN(0):EI", "PRINT n:END", "n=n+1:RETURN",
    ],
    screen: [" 4", "Ready"],
  },
  {
    name: "variables outlive an edit, but CONT does not",
    lines: ['a=5:a$="lit":STOP'],
    typed: "20 ?2\n?a;a$\ncont\n",
    screen: [
      "Break in 10", "Ready", "20 ?2", "?a;a$", " 5 lit", "Ready", "cont", "Cannot CONTinue",
      "Ready",
    ],
  },
  {
    name: "CONT goes on after STOP",
    lines: ['STOP:PRINT "on"'],
    typed: "?1+1\ncont\n",
    screen: ["Break in 10", "Ready", "?1+1", " 2", "Ready", "cont", "on", "Ready"],
  },
  {
    name: "RENUM changes references and reports those that dangle",
    lines: ["GOTO 30", "GOSUB 99", "END"],
    typed: "renum 100,,5\nlist\n",
    screen: [
      "Ready", "renum 100,,5", "Undefined line 99 in 110", "Ready", "list", "100 MODE 1",
      "105 GOTO 115", "110 GOSUB 99", "115 END", "Ready",
    ],
  },
  {
    name: "DELETE and LIST take ranges",
    lines: ["END", "REM a", "REM b"],
    typed: "delete 20\nlist 10-\n15\n",
    screen: [
      "Ready", "delete 20", "Ready", "list 10-", "10 END", "30 REM b", "Ready", "15",
      "Line does not exist", "Ready",
    ],
  },
  {
    name: "AUTO numbers lines",
    lines: ["END"],
    typed: "auto 100,5\n?1\n?2\n",
    screen: ["Ready", "auto 100,5", "100 ?1", "105 ?2", "110"],
  },
  {
    name: "ATN(1) is two steps short of a quarter of PI",
    lines: ["PRINT ATN(1)*4-PI"],
    screen: ["-1.86265E-09", "Ready"],
  },
  {
    name: "NEW empties memory",
    lines: ["END"],
    typed: "new\n?fre(0)\n",
    screen: ["Ready", "new", "Ready", "?fre(0)", " 42249", "Ready"],
  },
];
