// Keeps a form's word on which dice to roll true as the form is filled in.
document.addEventListener("input", async ({ target: { form } }) => {
  const said = form?.querySelector("[data-dice]");
  if (!said) return;
  const address = form.getAttribute("action").replace("/do/", "/dice/");
  const asked = (said.asked = `${address}?${new URLSearchParams(new FormData(form))}`);
  const answer = await fetch(asked).catch(() => null);
  const text = answer?.ok ? await answer.text() : "";
  if (said.asked === asked) said.textContent = text;
});
