set terminal svg size 800,600
set output "out.svg"
unset key; unset border; unset tics; unset colorbox
set view 70, 120
set samples 41; set isosamples 41
set urange [1:41]; set vrange [1:41]
set boxwidth 0.8; set boxdepth 0.8
set style fill solid border linecolor "black"
set pm3d depthorder base lighting border linecolor "black"
splot [0:42] [0:42] [0:7] "++" using 1:2:(4 + 3 * sin($1 / 5) * cos($2 / 5)) with boxes fillcolor "#c9d6e8"
