import { Fragment, type JSX } from "preact";

/** Such as `Ana, Ben and 3 more`, each name isolated from the direction of the others. */
export function Names({ of, most }: { of: readonly { readonly name: string }[]; most: number }): JSX.Element {
  const shown = of.slice(0, most);
  const rest = of.length - shown.length;
  return (
    <>
      {shown.map(({ name }, at) => (
        <Fragment key={at}>
          {at > 0 && (at === of.length - 1 ? " and " : ", ")}
          <bdi>{name}</bdi>
        </Fragment>
      ))}
      {rest > 0 && ` and ${rest.toLocaleString("en")} more`}
    </>
  );
}
