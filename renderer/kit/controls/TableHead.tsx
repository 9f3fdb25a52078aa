/** The head of a table. An empty heading leaves a blank cell. */
export function TableHead({ headings }: { headings: readonly string[] }) {
  return (
    <thead>
      <tr>
        {headings.map((heading, at) =>
          heading ? (
            <th key={at} scope="col">
              {heading}
            </th>
          ) : (
            <td key={at} />
          ),
        )}
      </tr>
    </thead>
  );
}
