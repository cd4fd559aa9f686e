"""Deal numbers that the solver has won.

`make deals` writes this file, and `winnable.py` describes and reads it.
"""

LISTS = b"""
klondike*111512111121122211121211
klondike-turn-three*211412123114221212211111
thoughtful*111321211112111111211111
whitehead*111111
athena*211211
gargantua*111111
triple-klondike*112111
american-westcliff*111111
classic-westcliff*111111
easthaven*292216182213113113223662
agnes-bernauer*211411112111213142111312
agnes-sorel*;5:@3668B9229;=23E2234;5
freecell*111111
blind-freecell*111311
easy-freecell*111111
selective-freecell*121111
double-freecell [6963>651226=31;41143<299
chinese-freecell*111112
fore-cell*111111111211111111111211
bakers-game*39324186:41231477<141454
bakers-game-relaxed*121212211111141321111212
eight-off*211111
eight-off-relaxed*111111
sea-haven-towers*111111111111122121121111
penguin*111111
forty-thieves 75574?4:4275:37>6452116A
josephine*5115122432213371121:3111
forty-and-eight*211111211232153131111231
limited*4314
busy-aces*3121
lucas*2111
red-and-black*213131121131123131111211
assembly*1121
indian 321513186331191243122173
"""
