import { groupBy } from '../../lib/lists.ts';
import { escapeLine } from '../../lib/visible.ts';
import { getStatusSymbol } from '../../model/trend.ts';
import type { Sheet } from '../../tables/sheet.ts';
import type { TextSection } from '../../tables/text-sections.ts';

export function PrintedGrid({ sheet, grid }: { sheet: Sheet; grid: NonNullable<TextSection['grid']> }) {
  const { titles, tones } = grid;
  const sign = (word: string): string => getStatusSymbol({ word, tone: tones.get(word) ?? 'neutral' });
  const legend = [...groupBy(tones.keys(), sign)].map(([mark, words]) => `${mark} ${words.join(' or ')}`);
  return (
    <>
      <p className="printout-intro">{escapeLine([...legend, 'empty: not listed'].join(' · '))}</p>
      <table className="printout-grid">
        <thead>
          <tr>
            <th>{escapeLine(sheet.columns[0]?.title ?? '')}</th>
            {titles.map((title, index) => (
              <th key={index}>
                <span>{escapeLine(title)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sheet.rows.map(([name = '', ...words], key) => (
            <tr key={key}>
              <td>{escapeLine(name)}</td>
              {words.map((word, index) => (
                <td key={index} data-tone={tones.get(word)}>
                  {sign(word)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
