export const byId = (id) => document.getElementById(id);

/** Children that are strings stay text. Those that are false are left out. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false));
  return made;
}
