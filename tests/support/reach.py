"""Which actions, errands, inputs and dialogs the browser tests have used, through a control that could be seen."""

_MARK = "reached: "

SPY = f"""for (const type of ["click", "input", "change", "keydown"]) {{
  addEventListener(type, ({{ target, key }}) => {{
    const control = target.closest?.("[data-do], summary, input, select, textarea");
    const {{ width, height }} = control?.getBoundingClientRect() ?? {{}};
    if (!(width && height && control.checkVisibility())) return;
    const {{ dataset }} = control;
    const form = control.closest("[data-form]")?.dataset.form;
    const isFold = control.matches("summary") && control.parentElement.dataset.fold;
    const edits = form && control.name && `edit ${{["setup", "blow"].includes(form) ? form : "sheet"}}`;
    const name = {{
      click: dataset.do ?? (isFold && "fold"),
      input: dataset.input ?? (control.name === "rules" ? "switch" : edits),
      change: dataset.change,
      keydown: key === "Enter" && (dataset.enter ?? (form === "setup" && "enter")),
    }}[type];
    const tell = (what) => what && console.debug("{_MARK}" + what);
    tell(name === "choose" ? `choose ${{JSON.parse(dataset.with)[0]}}` : name);
    tell(control.closest("dialog")?.querySelector(".sheet")?.id);
  }}, true);
}}"""

REACHED = set()


def heard(text):
    if text.startswith(_MARK):
        name = text.removeprefix(_MARK)
        REACHED.update((name, name.split()[0]))
