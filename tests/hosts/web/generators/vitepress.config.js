import scenec from "scenec/markdown-it";

export default {
  base: "/some/where/",
  srcDir: "docs",
  outDir: "site",
  themeConfig: { search: { provider: "local" } },
  markdown: { config: (md) => md.use(scenec, { module: "turn" }) },
};
