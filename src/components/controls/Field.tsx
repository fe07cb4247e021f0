import type { ComponentProps } from 'react';
import './field.css';

export function Field({ label, ...input }: ComponentProps<'input'> & { label: string }) {
  return (
    <label className="field">
      <span className="quiet small">{label}</span>
      <input type="text" {...input} />
    </label>
  );
}
