10 REM MINES OF MAGRATHEA, for the SAM Coupe
20 REM After Paul E. Collins (2021) and Jim Waterman (2022)
30 setUp
40 DO
50   chooseSkill
60   DO
70     playGame
80   LOOP UNTIL NOT yes
90 LOOP
200 REM ===== One game =====
210 DEF PROC playGame
215   drawUpBill
220   IF NOT hurried THEN presentBill
230   IF yes THEN tellStory
235   LET briefed=0
240   DO
250     digCave
260     showMines
270     walk
280     EXIT IF NOT alive
290     countSack
300     EXIT IF banked>=debt
310     LET cave=cave+1
320   LOOP
330   IF alive THEN win: ELSE explode: lose
340 END PROC
500 REM ===== The bill. Seed, skill and cave number decide all that is random =====
510 DEF PROC reseed number
520   RANDOMIZE 1+(seed*251+skill*16411+number*7919) MOD 65535
530 END PROC
540 DEF PROC drawUpBill
550   blank
560   LET seed=FN fetch(seedWanted) MOD 100000
570   IF seed=0 THEN LET seed=1+(RND(65534)+10*beat+PEEK frames) MOD 65535
580   reseed 0
590   LET interest=INT (1329063*RND*(skill-1)/10),debt=1329063+interest
600   LET banked=0,cave=PEEK firstCave+(PEEK firstCave=0),newBest=0
610   store seedInUse,100000*skill+seed: store score,0: POKE skillInUse,skill
612   LET yes=storyWanted,storyWanted=0
614 END PROC
616 DEF PROC presentBill
620   shout 0,"FINAL DEMAND"
630   centre 3,pale,"Account of F. Prefect"
640   account 6,white,"Expenses",1329063
650   account 8,white,"Interest",interest
660   account 10,gold,"You owe",debt
670   centre 13,cyan,"Pay, or there will be poetry"
672   centre 16,green,"Mines "+mine$+" show for two seconds."
674   centre 18,green,"Fetch the sack "+sack$+" past them,"
676   centre 20,green,"and get back to the ladder "+ladder$
680   ask "Instructions and story? (Y/N)",atBill,"N"
690 END PROC
1000 REM ===== A cave: 30 by 20 squares inside the rock =====
1010 DEF PROC digCave
1020   blank
1030   reseed cave
1040   LET mines=10*skill+9+cave
1050   IF mines>222 THEN LET mines=222
1060   DPOKE caveNumber,cave: POKE mineCount,mines
1070   LET spread=2*RND-1,worth=INT (65535+55535*spread*spread*spread)
1080   DO
1090     LET ladderX=1+RND(29),ladderY=2+RND(19),sackX=1+RND(29),sackY=2+RND(19)
1100     LET distance=ABS (sackX-ladderX)+ABS (sackY-ladderY)
1110   LOOP UNTIL distance>=12 AND distance<=20
1115   POKE landmarks,ladderX,ladderY,sackX,sackY
1120   drawCave
1130   reserveRoute
1140   layMines
1150 END PROC
1160 REM map$(y,x+1) is # for rock, * a mine, + the safe route, L the ladder or S the sack
1170 DEF PROC reserveRoute
1180   DIM map$(22,32): LET rim$=STRING$(32,"#"),map$(1)=rim$,map$(22)=rim$,rim$(2 TO 31)=""
1190   FOR row=2 TO 21: LET map$(row)=rim$: NEXT row
1200   LET x=ladderX,y=ladderY
1210   FOR i=1 TO distance
1220     IF y=sackY OR (x<>sackX AND RND<.5) THEN LET x=x+SGN (sackX-x): ELSE LET y=y+SGN (sackY-y)
1230     LET map$(y,x+1)="+"
1240   NEXT i
1250   LET map$(ladderY,ladderX+1)="L",map$(sackY,sackX+1)="S"
1260 END PROC
1270 REM OVER 1 turns floor to the mines' own palette entry, which looks like floor for now
1280 DEF PROC layMines
1290   FOR i=1 TO mines
1300     DO: LET x=1+RND(29),y=2+RND(19): LOOP UNTIL map$(y,x+1)=" "
1310     LET map$(y,x+1)="*": PRINT AT y,x; OVER 1; PEN 2;mine$;
1320   NEXT i
1330 END PROC
1340 DEF PROC drawCave
1350   PRINT AT 1,0; PEN pale; PAPER 5;STRING$(16,rocks$);rocks$(2);
1360   PRINT PEN 2; PAPER floor;STRING$(30,floor$); PEN pale; PAPER 5;rocks$(1);
1370   GRAB wall$,0,167,256,5: GRAB strip$,0,159,256,8
1380   FOR row=3 TO 21: PUT 0,175-8*row,strip$: NEXT row
1385   REM Thin rock at the top and bottom leaves a gap by each row of text
1390   PRINT AT 1,0;STRING$(32," ");: PUT 0,164,wall$: PUT 0,-1,wall$
1400   PRINT AT sackY,sackX;FN tile$(gold,sack$);
1410   PRINT AT 0,0; PEN pale;"Cave "; PEN white;cave; PEN pale;" Mines "; PEN white;mines;
1420   showOwed
1430 END PROC
1440 DEF PROC showOwed
1450   LET owing=debt-banked AND banked<debt: inDollars owing
1460   PRINT AT 0,18;TAB 28-LEN sum$; PEN pale;"Owe" AND cave<100;TAB 32-LEN sum$; PEN gold;sum$;
1470 END PROC
1480 REM A glyph with its PEN and PAPER codes
1490 DEF FN tile$(c,g$)=CHR$ 16+CHR$ c+CHR$ 17+CHR$ floor+g$
2000 REM ===== Two seconds, by the frame counter: a key would cut PAUSE short =====
2010 DEF PROC showMines
2020   LET x=ladderX,y=ladderY,look$=FN tile$(cyan,ford$): PRINT AT y,x;look$;
2022   POKE fordX,x
2025   IF NOT (briefed OR hurried) THEN brief
2030   say "Get ready..."
2040   POKE phase,ready: delay 50+(90 AND NOT briefed): ZAP: LET briefed=1
2050   say "Remember the mines!"
2060   POKE phase,looking: PALETTE 3,0: delay 100: PALETTE 3,15
2070   say "Fetch the sack. Q A O P"
2080 END PROC
2090 REM After the bill, the first look waits until the player asks for it
2100 DEF PROC brief
2110   forgetKeys: say "SPACE shows the mines. Ready?"
2120   POKE phase,briefing: await " "+CHR$ 13: LET briefed=1
2130 END PROC
2500 REM ===== Walking, by Q, A, O and P or the joystick =====
2510 REM INKEY$ would miss a quick tap and GET would repeat a slow one, so take keys from
2520 REM the interrupt's queue, and keep winding back its auto-repeat timer.
2530 REM An ordinary step calls no procedure: that would be too slow for a quick thumb
2540 DEF PROC walk
2550   LET laden=0,done=0,alive=1,under$=FN tile$(green,ladder$),marks$=FN tile$(pale,trail$)
2560   IF PEEK noFootprints THEN LET marks$=FN tile$(2,floor$)
2570   SOUND 0,0;2,170;9,5;10,33;16,48;17,2;20,4;24,128;28,1
2580   POKE phase,fetching
2590   DO
2600     DO: POKE repCt,255: LOOP UNTIL PEEK flags BAND 32
2610     LET way=1+INSTR("qaop9867QAOP",CHR$ PEEK lastK): POKE flags,PEEK flags BAND 223
2620     LET u=x+across(way),v=y+down(way),ground$=map$(v,u+1)
2630     IF way>1 AND ground$<>"#" THEN PRINT AT v,u;look$;AT y,x;under$;: LET x=u,y=v,under$=marks$: POKE fordX,x: SOUND 24,0;24,132
2640     IF ground$<>" " AND ground$<>"+" THEN meet
2650   LOOP UNTIL done
2660 END PROC
2670 DEF PROC meet
2680   IF ground$="#" THEN BEEP .02,-20
2690   IF ground$="*" THEN LET alive=0,done=1
2700   IF ground$="L" THEN LET under$=FN tile$(green,ladder$),done=laden
2710   IF ground$="S"
2720     LET laden=1,map$(v,u+1)="+",look$=FN tile$(gold,carrier$): PRINT AT y,x;look$;
2730     SOUND 16,16;17,4;24,0;24,132: PALETTE green,76,127
2740     POKE phase,returning: say "Back to the ladder!": SOUND 16,48;17,3
2750   END IF
2760 END PROC
3000 REM ===== Counting the takings =====
3010 DEF PROC countSack
3020   POKE phase,counting: PALETTE green,76: say ""
3030   LET banked=banked+worth
3040   store score,banked
3050   IF banked>FN fetch(best) THEN store best,banked: LET newBest=1
3060   ZOOM
3070   panel 7,16
3080   centre 8,white,"The sack holds"
3090   inDollars worth: shout 10,sum$
3100   showOwed: LET paid=INT (19*(debt-owing)/debt)+1
3110   PRINT AT 13,6; PEN green;STRING$(paid,bar$); PEN 5;STRING$(20-paid,bar$);
3120   centre 15,pale,sum$+" to go"
3130   inDollars worth: forgetKeys: say sum$+"! Press SPACE"
3140   POKE phase,counted: await " "+CHR$ 13
3150 END PROC
3160 DEF PROC panel top,bottom
3170   FOR row=top TO bottom: PRINT AT row,4;STRING$(24," ");: NEXT row
3180 END PROC
3500 REM ===== Endings =====
3510 DEF PROC explode
3520   POKE phase,blasted: say "YOUR HEAD A SPLODE": PALETTE 3,0: PALETTE green,76: POW
3530   LET glow$=CHR$ 127+CHR$ 110+CHR$ 106+CHR$ 42+CHR$ 34+CHR$ 98
3540   LET top=3+(14 AND y<12),u=8*x+4,v=171-8*y,dx=1,dy=0
3550   cycle
3560   FOR radius=1 TO 20: CIRCLE PEN 15-(radius DIV 2) MOD 6;u,v,radius: NEXT radius
3570   BOOM: panel top,top+3: shout top+1,"YOUR HEAD A SPLODE"
3580   FOR ray=1 TO 24
3590     LET reach=22+RND(26),turned=.966*dx-.259*dy,dy=.259*dx+.966*dy,dx=turned
3600     PLOT PEN 10;u,v: DRAW TO PEN 10+ray MOD 6;FN within(u+reach*dx,255),FN within(v+reach*dy,175)
3610     IF ray MOD 2 THEN cycle
3620   NEXT ray
3630   BOOM
3640   FOR pulse=1 TO 10: cycle: delay 6: NEXT pulse
3650 END PROC
3660 DEF FN within(n,m)=(n AND n>0)-(n-m AND n>m)
3670 DEF PROC lose
3680   blank
3690   LET glow$=CHR$ 72+CHR$ 68+CHR$ 70+CHR$ 64+CHR$ 70+CHR$ 68
3700   RESTORE lostArt: banner 1,5
3710   centre 7,white,"Ford is in debt, and in bits."
3720   centre 9,white,"A Vogon reads to the bits:"
3730   centre 12,green,"O debtor, thinly spread,"
3740   centre 14,green,"Thy grumbits in the red..."
3750   finish lost,"A-G-F-E-F-E-D---.","DCD"
3760 END PROC
3770 DEF PROC win
3780   blank
3790   LET glow$=CHR$ 111+CHR$ 103+CHR$ 102+CHR$ 106+CHR$ 102+CHR$ 103
3800   RESTORE wonArt: banner 1,5
3810   centre 7,white,"The Vogons stamp the receipt"
3820   centre 9,white,"and put the poem away, sulking."
3830   centre 12,cyan,"Ford goes out to celebrate."
3840   centre 14,cyan,"He has found another card."
3850   finish won,"CEGc-Gc-e-dec---.","CGC"
3860 END PROC
3870 DEF PROC finish ending,melody$,bass$
3880   account 17,white,"Collected",banked
3890   account 19,gold,("New high" AND newBest)+("High" AND NOT newBest)+" score",FN fetch(best)
3900   LET beat=0
3910   ask "Play again? (Y/N)",ending,"Y"
3920 END PROC
4500 REM ===== The title. A number leads to the bill, and SPACE or S goes past it =====
4510 DEF PROC chooseSkill
4520   blank
4530   LET glow$=CHR$ 102+CHR$ 106+CHR$ 42+CHR$ 59+CHR$ 29+CHR$ 85
4540   RESTORE titleArt: banner 0,11
4550   inDollars FN fetch(best): centre 12,pale,"High score "+sum$
4560   FOR skill=1 TO 4
4570     READ rank$
4580     PRINT AT 12+2*skill,3; PEN gold;skill;" "; PEN white;rank$;TAB 21; PEN pale;10+10*skill;" mines";
4590   NEXT skill
4600   LET melody$="D-FAd-A-c-GEG-c-b-GDG-bdA---E-A-D-FAd-efe-cGc-egf-dAb-G-d-A-D--."
4610   LET melody$=melody$+melody$,bass$="DCGADCGDDCGADCGD",beat=0,offered$=""
4620   DO
4630     LET wanted$=MEM$(skillWanted TO seedWanted+2)
4640     IF wanted$<>offered$ THEN offer
4650     tick
4655     LET storyWanted=k$="S",hurried=storyWanted OR k$=" " OR k$=CHR$ 13
4660     IF k$<>"" AND skill=0 THEN LET skill=INSTR("1234",k$)+hurried
4670   LOOP UNTIL skill AND k$<>""
4680 END PROC
4690 REM A challenge's seed, or else a setting, may have chosen the skill already
4700 DEF PROC offer
4710   LET offered$=wanted$,skill=FN fetch(seedWanted) DIV 100000
4720   IF skill=0 THEN LET skill=PEEK skillWanted
4730   IF skill>4 THEN LET skill=4
4740   LET text$="SPACE play  1-4 skill  S story"
4750   IF skill THEN LET text$="Skill "+STR$ skill+":  SPACE play  S story "
4760   PRINT #0;AT 1,1; PEN cyan;text$;
4770   POKE skillInUse,skill: POKE phase,atTitle+(skill>0)
4780 END PROC
4790 REM Huge letters are punctuation, redefined for a moment as tiles
4800 DEF PROC banner top,rows
4810   LET font$=MEM$(UDG " " TO UDG "~"+7)
4820   POKE UDG "#",255,255,255,255,255,255,255,255
4830   POKE UDG "[",63,63,63,63,63,63,63,63
4840   POKE UDG "]",252,252,252,252,252,252,252,252
4850   POKE UDG "|",126,126,126,126,126,126,126,126
4860   POKE UDG "/",3,15,31,31,63,63,63,63
4870   POKE UDG "\",192,240,248,248,252,252,252,252
4880   POKE UDG "(",63,63,63,63,31,31,15,3
4890   POKE UDG ")",252,252,252,252,248,248,240,192
4900   POKE UDG ">",128,192,224,240,248,252,254,255
4910   POKE UDG "<",1,3,7,15,31,63,127,255
4920   POKE UDG "`",255,127,63,31,15,7,3,1
4930   POKE UDG "'",255,254,252,248,240,224,192,128
4940   POKE UDG "}",252,248,240,224,224,240,248,252
4950   POKE UDG ".",15,15,15,15,15,15,15,15
4960   cycle
4970   FOR row=top TO top+rows-1: READ text$: PRINT AT row,0; PEN 10+row MOD 6;text$;: NEXT row
4980   POKE UDG " ",font$
4990 END PROC
5100 REM ===== The story, in MODE 3 at 64 columns =====
5110 DEF PROC tellStory
5120   blank
5130   MODE 3: CSIZE 8,9: PALETTE 0,1: PALETTE 1,93: PALETTE 2,110: PALETTE 3,127: PEN 3
5140   RESTORE 9000: POKE storyPage,0
5150   DO
5160     POKE phase,drawing: CLS
5170     LET row=0: READ text$
5180     DO UNTIL text$="---" OR text$="***"
5190       IF INSTR(text$,"# ")=1 THEN PRINT AT row,0; PEN 2;text$(3 TO );: ELSE PRINT AT row,0;text$;
5200       LET row=row+1: READ text$
5210     LOOP
5220     forgetKeys
5230     PRINT #0;AT 1,0; PEN 1;"SPACE: ";"next page    P: " AND text$="---";"play";
5235     POKE storyPage,PEEK storyPage+1
5240     POKE phase,reading+(text$="***"): await " P"+CHR$ 13
5250   LOOP UNTIL text$="***" OR k$="P"
5260   POKE phase,drawing: caveColours
5270 END PROC
5400 REM ===== Music, colour cycling and keys =====
5410 REM One beat of both, or less if a key is pressed
5420 DEF PROC tick
5430   POKE frames,0: LET beat=beat+1
5440   IF beat<=LEN melody$ THEN playBeat melody$(beat),bass$(1+(beat-1) DIV 8)
5450   cycle
5460   DO: readKey: LOOP UNTIL k$<>"" OR PEEK frames>=9
5470 END PROC
5480 REM A letter is a note, - holds it and . ends the tune
5490 DEF PROC playBeat note$,root$
5500   LET pitch=INSTR("BCDEFGAbcdefga",note$)
5510   IF pitch THEN SOUND 8,tone(1+(pitch-1) MOD 7);16,3+(pitch>7)
5520   SOUND 0,102+(85 AND pitch);2,68+51*(beat MOD 2);10,tone(INSTR("BCDEFGA",root$));17,2-beat MOD 2;20,5;28,note$<>"."
5530 END PROC
5540 REM Quicker than six PALETTE commands. The table has a second half for flashing
5550 DEF PROC cycle
5560   LET glow$=glow$(6)+glow$( TO 5)
5570   POKE palTab+10,glow$: POKE palTab+30,glow$
5580 END PROC
5590 REM As in walk, but without waiting, and in capitals
5600 DEF PROC readKey
5610   POKE repCt,255: LET k$=""
5620   IF PEEK flags BAND 32 THEN LET k$=CHR$ PEEK lastK: POKE flags,PEEK flags BAND 223
5630   IF k$>="a" THEN LET k$=CHR$ (CODE k$-32)
5640 END PROC
5650 DEF PROC forgetKeys
5660   POKE repCt,255: PAUSE 1
5670 END PROC
5680 DEF PROC await choices$
5690   DO: readKey: LOOP UNTIL k$<>"" AND INSTR(choices$,k$)
5700 END PROC
5710 DEF PROC ask question$,state,usual$
5720   forgetKeys
5730   PRINT #0;AT 1,(32-LEN question$) DIV 2; PEN white;question$;
5740   POKE phase,state
5750   DO
5760     IF state=atBill THEN readKey: ELSE tick
5770     IF k$=" " OR k$=CHR$ 13 THEN LET k$=usual$
5780   LOOP UNTIL k$="Y" OR k$="N"
5790   LET yes=k$="Y"
5800 END PROC
5810 DEF PROC delay count
5820   POKE frames,0
5830   DO: forgetKeys: LOOP UNTIL PEEK frames>=count
5840 END PROC
6200 REM ===== Printing =====
6210 DEF PROC blank
6220   POKE phase,drawing: SOUND 24,0;28,0: CLS: PALETTE 3,15
6230 END PROC
6240 DEF PROC centre row,colour,text$
6250   PRINT AT row,(32-LEN text$) DIV 2; PEN colour;text$;
6260 END PROC
6270 DEF PROC shout row,text$
6280   CSIZE 8,16: centre row/2,gold,text$: CSIZE 8,8
6290 END PROC
6300 DEF PROC account row,colour,entry$,amount
6310   inDollars amount
6320   PRINT AT row,3; PEN colour;entry$;AT row,29-LEN sum$;sum$;
6330 END PROC
6340 DEF PROC say text$
6350   PRINT #0;AT 1,0; PEN white;text$;TAB 31;
6360 END PROC
6370 DEF PROC inDollars amount
6380   LET sum$=STR$ amount
6390   FOR i=LEN sum$-3 TO 1 STEP -3: LET sum$=sum$( TO i)+","+sum$(i+1 TO ): NEXT i
6400   LET sum$=dollar$+sum$
6410 END PROC
7000 REM ===== Setting up =====
7010 DEF PROC setUp
7020   REM A host may watch these bytes, and poke those on line 7050. A SAM starts with them at 0
7030   LET phase=17920,caveNumber=17921,mineCount=17923,skillInUse=17924
7040   LET score=17925,seedInUse=17928,landmarks=17931,storyPage=17935,fordX=17942
7050   LET skillWanted=17936,firstCave=17937,noFootprints=17938,seedWanted=17939
7060   LET best=UDG CHR$ 168
7070   REM System variables
7080   LET frames=23672,flags=23611,lastK=23560,repCt=23557,palTab=21976
7090   REM What phase can hold
7100   LET drawing=0,atTitle=1,atBill=3,reading=4,ready=6,looking=7,fetching=8,returning=9
7110   LET counting=10,counted=11,blasted=12,lost=13,won=14,briefing=15
7120   REM Palette entries. 2 dots the floor, 3 is the mines, 5 is shadow and 10 to 15 cycle
7130   LET floor=1,pale=4,gold=6,white=7,green=8,cyan=9
7140   POKE phase,drawing: caveColours
7150   DIM across(13): DIM down(13)
7160   FOR i=2 TO 13 STEP 4: LET down(i)=-1,down(i+1)=1,across(i+2)=-1,across(i+3)=1: NEXT i
7170   DIM tone(7): RESTORE tones
7180   FOR i=1 TO 7: READ tone(i): NEXT i
7190   LET ford$=CHR$ 144: POKE UDG ford$,56,56,16,124,186,56,40,108
7200   LET carrier$=CHR$ 145: POKE UDG carrier$,112,117,34,255,183,119,80,216
7210   LET mine$=CHR$ 146: POKE UDG mine$,146,124,92,254,124,124,146,0
7220   LET sack$=CHR$ 147: POKE UDG sack$,90,60,24,126,255,255,255,126
7230   LET ladder$=CHR$ 148: POKE UDG ladder$,66,126,66,126,66,126,66,66
7240   LET rock$=CHR$ 149: POKE UDG rock$,56,124,253,249,96,14,223,142
7250   LET boulder$=CHR$ 150: POKE UDG boulder$,30,191,190,28,67,247,250,112
7260   LET dollar$=CHR$ 151: POKE UDG dollar$,16,60,80,56,20,120,16,40
7270   LET floor$=CHR$ 152: POKE UDG floor$,0,0,0,0,0,0,0,1
7280   LET trail$=CHR$ 153: POKE UDG trail$,0,0,4,36,32,0,0,0
7290   LET bar$=CHR$ 154: POKE UDG bar$,0,254,254,254,254,254,254,0
7300   LET rocks$=rock$+boulder$
7310 END PROC
7320 DEF PROC caveColours
7330   MODE 4: CSIZE 8,8: RESTORE colours
7340   FOR i=0 TO 9: READ colour: PALETTE i,colour: NEXT i
7350   PEN white
7360 END PROC
7370 DEF PROC store address,value
7380   POKE address,value MOD 256,(value DIV 256) MOD 256,value DIV 65536
7390 END PROC
7400 DEF FN fetch(a)=DPEEK a+65536*PEEK (a+2)
8000 REM ===== Data =====
8010 LABEL colours: DATA 0,15,120,15,119,7,110,127,76,93
8020 LABEL tones: DATA 5,33,85,132,153,192,227: REM SAA1099 tones, B up to A
8400 LABEL titleArt
8410 DATA "    [><]|[> ][#]/#]  /#\[#]"
8420 DATA "    [`']|[`>][  [    [ ]["
8430 DATA "    [  ]|[ `][# (#\  [ ][#"
8440 DATA "    [  ]|[  ][    ]  [ ]["
8450 DATA "    [  ]|[  ][#][#)  (#)["
8460 DATA ""
8470 DATA "  [><]/#\/#][#\/#\[#][ ][#]/#\"
8480 DATA "  [`'][ ][  [ ][ ] | [ ][  [ ]"
8490 DATA "  [  ][#][.][#}[#] | [#][# [#]"
8500 DATA "  [  ][ ][ ][ ][ ] | [ ][  [ ]"
8510 DATA "  [  ][ ](#][ ][ ] | [ ][#][ ]"
8520 DATA "Mostly harmless","Hitch-hiker","Hoopy frood","Improbable"
8530 LABEL wonArt
8540 DATA "      [#\/#\|[#\  [ ][#\|"
8550 DATA "      [ ][ ]|[ ]  [ ][ ]|"
8560 DATA "      [#)[#]|[ ]  [ ][#)|"
8570 DATA "      [  [ ]|[ ]  [ ]["
8580 DATA "      [  [ ]|[#)  (#)[  |"
8590 LABEL lostArt
8600 DATA "       [ ][> ][#\/#\|[#\"
8610 DATA "       [ ][`>][ ][ ]|[ ]"
8620 DATA "       [ ][ `][#)[#]|[ ]"
8630 DATA "       [ ][  ][  [ ]|[ ]"
8640 DATA "       (#)[  ][  [ ]|[#)"
