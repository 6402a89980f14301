/** The version of scenec, which a module must share with the scripts that load it. */
export const version = "0.1.0";
