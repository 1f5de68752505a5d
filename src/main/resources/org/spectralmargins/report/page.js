"use strict";

const MOST_ZOOM = 256;

/** Gives a figure its zoom, pan, scale bar and switches. */
function animate(figure) {
  const frame = figure.querySelector("svg");
  const scene = frame.querySelector("svg");
  const bar = frame.querySelector(".bar");
  const { width, height } = frame.viewBox.baseVal;
  let x = 0, y = 0, zoom = 1;

  const pixel = () => 1 / frame.getScreenCTM().a;

  function draw() {
    x = Math.max(0, Math.min(x, width - width / zoom));
    y = Math.max(0, Math.min(y, height - height / zoom));
    scene.setAttribute("viewBox", [x, y, width / zoom, height / zoom].join(" "));
    frame.style.setProperty("--pixel", pixel() + "px");
    scene.style.setProperty("--pixel", pixel() / zoom + "px");

    const perUnit = zoom / figure.dataset.pixelLength;
    const room = width / 4 / perUnit;
    const decade = 10 ** Math.floor(Math.log10(room));
    const length = decade * [5, 2, 1].find(step => step * decade <= room * 1.001);
    bar.setAttribute("transform", `translate(${12 * pixel()} ${height - 16 * pixel()})`);
    bar.firstChild.setAttribute("width", length * perUnit);
    bar.firstChild.setAttribute("height", 6 * pixel());
    bar.firstChild.setAttribute("stroke-width", pixel());
    bar.lastChild.textContent = `${Number(length.toPrecision(1))} ${figure.dataset.unit}`;
  }

  function zoomAt(point, factor) {
    const next = Math.max(1, Math.min(MOST_ZOOM, zoom * factor));
    x += point.x / zoom - point.x / next;
    y += point.y / zoom - point.y / next;
    zoom = next;
    draw();
  }

  const under = event =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(frame.getScreenCTM().inverse());

  frame.addEventListener("wheel", event => {
    // Scrolling down a page goes on past a figure that is zoomed out.
    if (zoom > 1 || event.deltaY < 0) {
      event.preventDefault();
      zoomAt(under(event), event.deltaY < 0 ? 1.25 : 0.8);
    }
  }, { passive: false });
  frame.addEventListener("dblclick", event => zoomAt(under(event), 2));
  frame.addEventListener("pointermove", event => {
    if (event.buttons === 1) {
      x -= event.movementX * pixel() / zoom;
      y -= event.movementY * pixel() / zoom;
      draw();
    }
  });
  for (const button of figure.querySelectorAll("button")) {
    button.onclick = () => zoomAt({ x: width / 2, y: height / 2 }, Number(button.value));
  }
  for (const box of figure.querySelectorAll("input")) {
    box.onchange = () => {
      scene.querySelector(`[data-layer="${box.value}"]`).style.display = box.checked ? "" : "none";
    };
  }
  new ResizeObserver(draw).observe(figure);
  draw();
}

/** Sorts a table by the column whose heading is clicked. What is empty or NaN stays last. */
function sortBy(heading) {
  const [top, ...rows] = heading.closest("table").rows;
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  const text = row => row.cells[heading.cellIndex].textContent;
  const missing = row => ["", "NaN"].includes(text(row));
  rows.sort((a, b) => {
    const gap = text(a) - text(b);
    return missing(a) - missing(b)
      || sign * (Number.isNaN(gap) ? text(a).localeCompare(text(b), "en", { numeric: true }) : gap);
  });
  top.after(...rows);
  for (const cell of top.cells) {
    cell.ariaSort = null;
  }
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
}

document.querySelectorAll("figure[data-unit]").forEach(animate);
for (const button of document.querySelectorAll("th button")) {
  button.onclick = () => sortBy(button.parentElement);
}
