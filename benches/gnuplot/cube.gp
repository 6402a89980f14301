set terminal svg size 420,420
set output "out.svg"
unset key; unset border; unset tics
set view 72, 115; set view equal xyz
set hidden3d
$sides << END
1 0 0
1 1 0
0 1 0
0 0 0
1 0 0

1 0 1
1 1 1
0 1 1
0 0 1
1 0 1
END
splot $sides with lines, $sides using 1:2:3:("ABCDAEFGHE"[$0 + 1:$0 + 1]) with labels point offset 1, 1
