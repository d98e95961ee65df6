// Run in a page by the tests: changes every kind of control in a widget, and reads what it shows.
{
  const settled = () => new Promise((done) => setTimeout(done, 30));
  const controls = (selector, kind) => [...document.querySelector(selector).querySelectorAll(kind)];

  window.widgetState = async (selector) => {
    await new Promise((done) => setTimeout(done, 200)); // a browser restores forms after loading
    const fields = controls(selector, "input, textarea");
    return {
      values: fields.map((field) => (field.type === "checkbox" ? field.checked : field.value)),
      buttons: controls(selector, "button").map((b) => [b.ariaPressed, b.ariaCurrent, b.disabled]),
      text: document.querySelector(selector).textContent,
    };
  };

  window.operate = async (selector) => {
    const enter = async (field, value) => {
      field.value = value;
      for (const type of ["input", "change"]) {
        field.dispatchEvent(new InputEvent(type, { bubbles: true }));
      }
      await settled();
    };
    const press = async (kind, index) => {
      controls(selector, kind).at(index)?.click();
      await settled();
    };
    await press("button[aria-pressed=false]", 0);
    await press("button[aria-pressed=false]", -1);
    await press("button[aria-current=false]", 0);
    await press("[type=checkbox]", 0);
    for (const slider of controls(selector, "[type=range]")) {
      slider.stepUp(slider.value === slider.max ? -1 : 1);
      await enter(slider, slider.value);
    }
    for (const box of controls(selector, "textarea")) await enter(box, "the wolf sat on a mat");
    for (const box of controls(selector, "input:is([type=text], :not([type]))")) {
      await enter(box, "e");
      box.form?.requestSubmit();
    }
  };
}
