import scenec from "scenec/remark";

const remarkPlugins = [[scenec, { module: "turn" }]];

export default {
  title: "Test",
  url: "https://example.org",
  baseUrl: "/some/where/",
  trailingSlash: true,
  onBrokenAnchors: "throw",
  markdown: { format: "detect" },
  plugins: [["@docusaurus/plugin-content-docs", { routeBasePath: "/", remarkPlugins }]],
  themes: ["@docusaurus/theme-classic"],
  themeConfig: { navbar: { title: "Test" } },
};
