/** Each field's label, by its name. */
export function labelsIn(form: HTMLFormElement): Map<string, string> {
  const fields = [...form.querySelectorAll<HTMLInputElement>('label [name]')];
  return new Map(fields.map((field) => [field.name, field.closest('label')?.firstChild?.textContent?.trim() ?? '']));
}

/** The API names a refused field by its path in the request, but a person knows it by its label. */
export function withLabel(error: string, labels: Map<string, string>): string {
  return error.replace(/^\S+(?= is not valid)/, (path) => {
    const label = labels.get(path.split('.').findLast((step) => labels.has(step)) ?? '');
    return label ? `“${label}”` : path;
  });
}
