// Line icons on a 20 by 20 grid.

const PATHS = {
  attach: "M10 4v12M4 10h12",
  channel: "M8 3 6.5 17M13.5 3 12 17M4 7.5h13M3 12.5h13",
  close: "m5 5 10 10M15 5 5 15",
  eye: "M2 10s3-5.5 8-5.5S18 10 18 10s-3 5.5-8 5.5S2 10 2 10zm6 0a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  file: "M5 2.5h6l4 4v11H5zM11 2.5v4h4M7.5 11h5M7.5 14h5",
  group: "M5 9h10v7.5H5zM7 9V6.5a3 3 0 0 1 6 0V9",
  home: "M3.5 9 10 3.5 16.5 9v7.5h-4.5V12H8v4.5H3.5z",
  menu: "M3 5h14M3 10h14M3 15h14",
  more: "M4 10a.6.6 0 1 0 0-.01M9.4 10a.6.6 0 1 0 0-.01M14.8 10a.6.6 0 1 0 0-.01",
  react: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM7 11.5c1.5 2.2 4.5 2.2 6 0M7.5 8v.5M12.5 8v.5",
  send: "M3 3.5 17.5 10 3 16.5 5 10zM5 10h6",
  thread: "M10 3a7 7 0 1 0 3.3 13.2L17 17l-.8-3.7A7 7 0 0 0 10 3zM7 8.5h6M7 11.5h4",
};

export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
  path.setAttribute("d", PATHS[name]);
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  return svg;
}
