/** @file The fonts that the small module fetches as labels need them. */

/**
 * Each address is written out, so that bundlers copy the file.
 * @returns {Map<string, URL>}
 */
export function ownFonts() {
  return new Map([
    ["Arimo-Bold.ttf", new URL("../fonts/Arimo-Bold.ttf", import.meta.url)],
    ["Arimo-BoldItalic.ttf", new URL("../fonts/Arimo-BoldItalic.ttf", import.meta.url)],
    ["Arimo-Italic.ttf", new URL("../fonts/Arimo-Italic.ttf", import.meta.url)],
    ["Arimo-Regular.ttf", new URL("../fonts/Arimo-Regular.ttf", import.meta.url)],
    ["LibertinusSerif-Bold.otf", new URL("../fonts/LibertinusSerif-Bold.otf", import.meta.url)],
    [
      "LibertinusSerif-BoldItalic.otf",
      new URL("../fonts/LibertinusSerif-BoldItalic.otf", import.meta.url),
    ],
    ["LibertinusSerif-Italic.otf", new URL("../fonts/LibertinusSerif-Italic.otf", import.meta.url)],
    [
      "LibertinusSerif-Regular.otf",
      new URL("../fonts/LibertinusSerif-Regular.otf", import.meta.url),
    ],
    ["KaTeX_AMS-Regular.ttf", new URL("../fonts/KaTeX_AMS-Regular.ttf", import.meta.url)],
    ["KaTeX_Caligraphic-Bold.ttf", new URL("../fonts/KaTeX_Caligraphic-Bold.ttf", import.meta.url)],
    [
      "KaTeX_Caligraphic-Regular.ttf",
      new URL("../fonts/KaTeX_Caligraphic-Regular.ttf", import.meta.url),
    ],
    ["KaTeX_Fraktur-Bold.ttf", new URL("../fonts/KaTeX_Fraktur-Bold.ttf", import.meta.url)],
    ["KaTeX_Fraktur-Regular.ttf", new URL("../fonts/KaTeX_Fraktur-Regular.ttf", import.meta.url)],
    ["KaTeX_Main-Bold.ttf", new URL("../fonts/KaTeX_Main-Bold.ttf", import.meta.url)],
    ["KaTeX_Main-BoldItalic.ttf", new URL("../fonts/KaTeX_Main-BoldItalic.ttf", import.meta.url)],
    ["KaTeX_Main-Italic.ttf", new URL("../fonts/KaTeX_Main-Italic.ttf", import.meta.url)],
    ["KaTeX_Main-Regular.ttf", new URL("../fonts/KaTeX_Main-Regular.ttf", import.meta.url)],
    ["KaTeX_Math-BoldItalic.ttf", new URL("../fonts/KaTeX_Math-BoldItalic.ttf", import.meta.url)],
    ["KaTeX_Math-Italic.ttf", new URL("../fonts/KaTeX_Math-Italic.ttf", import.meta.url)],
    ["KaTeX_SansSerif-Bold.ttf", new URL("../fonts/KaTeX_SansSerif-Bold.ttf", import.meta.url)],
    ["KaTeX_SansSerif-Italic.ttf", new URL("../fonts/KaTeX_SansSerif-Italic.ttf", import.meta.url)],
    [
      "KaTeX_SansSerif-Regular.ttf",
      new URL("../fonts/KaTeX_SansSerif-Regular.ttf", import.meta.url),
    ],
    ["KaTeX_Script-Regular.ttf", new URL("../fonts/KaTeX_Script-Regular.ttf", import.meta.url)],
    ["KaTeX_Size1-Regular.ttf", new URL("../fonts/KaTeX_Size1-Regular.ttf", import.meta.url)],
    ["KaTeX_Size2-Regular.ttf", new URL("../fonts/KaTeX_Size2-Regular.ttf", import.meta.url)],
    ["KaTeX_Size3-Regular.ttf", new URL("../fonts/KaTeX_Size3-Regular.ttf", import.meta.url)],
    ["KaTeX_Size4-Regular.ttf", new URL("../fonts/KaTeX_Size4-Regular.ttf", import.meta.url)],
    [
      "KaTeX_Typewriter-Regular.ttf",
      new URL("../fonts/KaTeX_Typewriter-Regular.ttf", import.meta.url),
    ],
  ]);
}
