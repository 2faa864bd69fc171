/** Small games that keep their values as machine code would, so that only a search finds them. */

/** Asks a question first. P scores 25, in BCD at &9000, and O loses one of three lives at &9100. */
export const MINER = `10 MEMORY &8FFF:MODE 1:PRINT "Do you have a green screen?"
20 IF INKEY$="" THEN 20
30 CLS:POKE &9000,0:POKE &9001,0:POKE &9100,3:PRINT "DIG FOR GOLD"
40 LOCATE 1,3:PRINT HEX$(PEEK(&9001),2);HEX$(PEEK(&9000),2);" ";STRING$(PEEK(&9100),"*");" "
50 IF PEEK(&9100)=0 THEN LOCATE 16,13:PRINT "GAME OVER":WHILE 1:WEND
60 k$=UPPER$(INKEY$):IF k$="O" THEN POKE &9100,PEEK(&9100)-1:GOTO 40
70 IF k$<>"P" THEN 60
80 s$=RIGHT$(STR$(10025+VAL(HEX$(PEEK(&9001),2)+HEX$(PEEK(&9000),2))),4)
90 POKE &9000,VAL("&"+RIGHT$(s$,2)):POKE &9001,VAL("&"+LEFT$(s$,2)):s$="":GOTO 40
`;

/** Has no last screen: O ends the game, and the title comes back with the score still in `s`. */
export const RETURNER = `10 CLS:PRINT "PRESS A KEY TO PLAY":WHILE INKEY$="":WEND
20 CLS:s=0:spare=1
30 k$=UPPER$(INKEY$):IF k$="P" THEN s=s+5
40 IF k$="O" THEN spare=spare-1:IF spare<0 THEN spare=0:GOTO 10
50 GOTO 30
`;

/** 5 scores 7 in V6, which is never shown. 4 ends the game with a cross that is in no font. */
export const DODGER = `
  LD V6, 0
  LD V1, 2
  LD F, V1
  DRW V1, V1, 5
ask:
  LD V0, K
  SNE V0, 5
  ADD V6, 7
  SE V0, 4
  JP ask
  LD I, cross
  LD V1, 28
  LD V2, 13
  DRW V1, V2, 6
end:
  JP end
cross:
  DB 0xC3, 0x66, 0x3C, 0x3C, 0x66, 0xC3
`;

/**
 * P scores 10, a digit to a byte from &9103. A high score at &9000 follows it.
 * O loses a life at &9110, which has a copy at &9010.
 */
export const COPIER =
  `10 MEMORY &8FFF:MODE 1:POKE &9110,3:POKE &9010,3:POKE &9102,255:POKE &8FFF,255
20 k$=UPPER$(INKEY$):IF k$="O" THEN POKE &9110,PEEK(&9110)-1:POKE &9010,PEEK(&9110)
30 IF k$<>"P" THEN 20
40 FOR a=&9105 TO &9103 STEP -1:POKE a,(PEEK(a)+1) MOD 10:IF PEEK(a)=0 THEN NEXT
50 FOR a=0 TO 3:IF PEEK(&9103+a)=PEEK(&9000+a) THEN NEXT:GOTO 20
60 IF PEEK(&9103+a)>PEEK(&9000+a) THEN FOR a=0 TO 3:POKE &9000+a,PEEK(&9103+a):NEXT
70 GOTO 20
`;

/** 5 scores 70, in two bytes with the high one first. A high score comes next in memory. */
export const WIDE_SCORER = `
ask:
  LD V2, K
  LD I, score
  LD V1, [I]
  LD V2, 70
  ADD V1, V2
  ADD V0, VF
  LD I, score
  LD [I], V1
  LD V2, V0
  LD I, best
  LD V0, [I]
  SE V0, 0
  JP ask
  LD V0, V2
  LD I, best
  LD [I], V1
  LD V1, 0
  JP ask
score:
  DB 0, 0
best:
  DB 0, 0
`;
