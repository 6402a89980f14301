set terminal svg size 800,600
set output "out.svg"
unset key; unset border; unset tics
set view 60, 30
set samples n; set isosamples n
set hidden3d
sinc(r) = r == 0 ? 1 : sin(r) / r
splot [-10:10] [-10:10] 8 * sinc(sqrt(x**2 + y**2)) with lines linecolor "black"
