// Choosing a topic, in the graph or in the list, marks its sentences. The address holds the choice.
import { Graph } from "../js/graph/graph.js";

const data = JSON.parse(document.querySelector("#topic-graph").textContent);
const buttons = [...document.querySelectorAll(".topics li button")];
const stepper = document.querySelector("#stepper");
const status = stepper.querySelector("[role=status]");
let topic = "";
let place = -1;

const graph = new Graph(document.querySelector(".graph"), {
  onSelect: ({ node }) => choose(String(data.nodes.find(({ id }) => id === node)?.topic ?? "")),
});
const marked = () => [...document.querySelectorAll(".whole .on-topic")];

function mark() {
  for (const sentence of document.querySelectorAll("[data-topic]")) {
    sentence.classList.toggle("on-topic", sentence.dataset.topic === topic);
    sentence.classList.remove("current");
  }
}

function choose(wanted) {
  const button = buttons.find(({ value }) => value === wanted);
  [topic, place] = [button?.value ?? "", -1];
  for (const each of buttons) each.setAttribute("aria-pressed", each === button);
  document.querySelector("main").style.setProperty("--topic", `var(--${button?.dataset.tone ?? "grey"})`);
  graph.select(...data.nodes.filter((node) => String(node.topic) === topic).map(({ id }) => id));
  mark();
  stepper.hidden = !button;
  const count = marked().length;
  status.textContent = `${count} sentence${count === 1 ? "" : "s"} marked`;
  const address = new URL(location);
  if (button) address.searchParams.set("topic", topic);
  else address.searchParams.delete("topic");
  history.replaceState(null, "", address);
}

function step(by) {
  const sentences = marked();
  sentences[place]?.classList.remove("current");
  place = place < 0 && by < 0 ? sentences.length - 1 : (place + by + sentences.length) % sentences.length;
  sentences[place].classList.add("current");
  sentences[place].scrollIntoView({ block: "center" });
  status.textContent = `${place + 1} of ${sentences.length}`;
}

for (const button of buttons) {
  button.addEventListener("click", () => choose(button.value === topic ? "" : button.value));
}
for (const button of stepper.querySelectorAll("button")) {
  const by = Number(button.value);
  button.addEventListener("click", () => (by ? step(by) : choose("")));
}
addEventListener("digestchange", mark);
graph.draw(data, { layout: "force" });
choose(new URL(location).searchParams.get("topic"));
