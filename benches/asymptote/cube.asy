import three;
size(300);
currentprojection = orthographic(0.86, 0.40, 0.31);
triple[] corners = {X, X+Y, Y, O, X+Z, X+Y+Z, Y+Z, Z};
string[] names = {"A", "B", "C", "D", "E", "F", "G", "H"};
draw(X--X+Y--Y--Y+Z--Z--X+Z--cycle ^^ X+Z--X+Y+Z--Y+Z ^^ X+Y--X+Y+Z);
draw(X--O--Y ^^ O--Z, dashed);
draw(X--Y+Z, red + dashed);
for (int i = 0; i < 8; ++i) dot(names[i], corners[i]);
