import three;
size(300);
currentprojection = orthographic(0.74, 0.52, 0.42);
void square(triple u, triple v, pen paint) {
  draw(surface(-u-v -- u-v -- u+v -- v-u -- cycle), paint, meshpen=black);
}
square(Y, Z, red);
square(Z, X, green);
square(X, Y, blue);
dot(O);
