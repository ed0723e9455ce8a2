REM Machine code that writes a new routine, calls it a few times, and starts again.
REM No translation of that routine is of use for long.
DIM code% 200,made% 256
seed=&70:count=&71
FOR pass%=0 TO 2 STEP 2
P%=code%
[OPT pass%
.again
LDY #0
.write
LDA seed:ASL A:BCC even:EOR #&1D
.even
STA seed:AND #7:TAX
LDA opcodes,X:STA made%,Y
INY:CPY #200:BNE write
LDA #&60:STA made%,Y
LDA #100:STA count
.call
JSR made%:DEC count:BNE call
JMP again
.opcodes
INX:DEX:INY:DEY:TXA:ASL A:CLC:TAY
]
NEXT
?seed=1
CALL again
