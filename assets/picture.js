// Saves a plot for a slide: 1920 by 1080, dark ink on white, whatever the page's theme.
// The browser draws it with the Plotly that the chart has already loaded.
window.savePlotPicture ??= (event) => {
  const button = event.target.closest(".picture-button");
  const plot = button?.closest("[class*='st-key-figure_']").querySelector(".js-plotly-plot");
  if (!plot) return;
  const ink = "#1b2733";
  const layout = JSON.parse(JSON.stringify(plot.layout));
  const { colorway, colorscale, coloraxis } = layout.template?.layout ?? {};
  const axis = { gridcolor: "#e3e8ec", linecolor: ink, showline: true, ticks: "outside", automargin: true };
  layout.template = { data: layout.template?.data, layout: { colorway, colorscale, coloraxis, xaxis: axis, yaxis: axis } };
  layout.paper_bgcolor = layout.plot_bgcolor = "#ffffff";
  layout.font = { ...layout.font, color: ink, family: "Helvetica, Arial, sans-serif" };
  layout.margin = { l: 80, r: 40, t: 60, b: 70 };
  if (button.dataset.title) {
    layout.title = { text: button.dataset.title, x: 0.02, y: 0.97, yanchor: "top", font: { size: 22 } };
    layout.margin.t = 110;
  }
  const size = { width: 960, height: 540, scale: 2 };
  window.Plotly.downloadImage({ data: plot.data, layout }, { format: "png", filename: button.dataset.file, ...size });
};
document.addEventListener("click", window.savePlotPicture);
