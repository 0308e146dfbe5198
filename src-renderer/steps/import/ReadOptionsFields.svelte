<script lang="ts">
  import { NO_HEADER, type FileLayout, type ReadOptions } from '../../../shared/source';
  import { Field, labelled, optionsOf, SelectField, TextField, type Option } from '../../components';

  interface Props {
    options: ReadOptions;
    /** How the file was last read, if it could be. */
    layout?: FileLayout;
    /** The option that a failure names as its remedy. */
    faulty?: string;
  }

  let { options = $bindable(), layout, faulty }: Props = $props();

  const SEPARATORS = labelled({
    ',': 'Comma',
    ';': 'Semicolon',
    '\t': 'Tab',
    '|': 'Vertical bar',
    ' ': 'Space',
  });
  const ENCODINGS = labelled<NonNullable<ReadOptions['encoding']>>({
    'utf-8': 'UTF-8',
    'utf-16le': 'UTF-16 (little-endian)',
    'utf-16be': 'UTF-16 (big-endian)',
    'windows-1252': 'Windows-1252',
  });

  function withAutomatic<Value>(
    choices: Option<Value>[],
    chosen: Value,
    used?: Value,
  ): Option<Value | null>[] {
    const detected = chosen === null ? choices.find(({ value }) => value === used) : undefined;
    return [{ value: null, label: detected ? `${detected.label} (detected)` : 'Automatic' }, ...choices];
  }

  const problemWith = (option: keyof ReadOptions): string | undefined =>
    faulty === option ? 'Set this to settle the problem.' : undefined;
  const hasNoHeader = $derived((options.headerLine ?? layout?.options.headerLine) === NO_HEADER);
  const format = $derived(layout?.format ?? (faulty === 'sheet' ? 'xlsx' : 'csv'));
</script>

<div class="fields">
  {#if layout && layout.sheets.length > 0}
    <SelectField
      label="Sheet"
      options={optionsOf(layout.sheets)}
      problem={problemWith('sheet')}
      bind:value={() => options.sheet ?? layout.options.sheet, (sheet) => (options.sheet = sheet)}
    />
  {:else if format === 'xlsx'}
    <TextField
      label="Sheet"
      problem={problemWith('sheet')}
      bind:value={() => options.sheet ?? '', (sheet) => (options.sheet = sheet || null)}
    />
  {/if}
  {#if format === 'csv'}
    <SelectField
      label="Separator"
      options={withAutomatic<string | null>(SEPARATORS, options.separator, layout?.options.separator)}
      problem={problemWith('separator')}
      bind:value={options.separator}
    />
  {/if}
  {#if format === 'csv' || format === 'jsonl'}
    <SelectField
      label="Encoding"
      options={withAutomatic(ENCODINGS, options.encoding, layout?.options.encoding)}
      problem={problemWith('encoding')}
      bind:value={options.encoding}
    />
  {/if}
  {#if format === 'csv' || format === 'xlsx'}
    <Field label="Line with the column names" problem={problemWith('headerLine')}>
      {#snippet children(control)}
        <input
          {...control}
          type="number"
          min="1"
          disabled={options.headerLine === NO_HEADER}
          placeholder={layout?.options.headerLine ? `${layout.options.headerLine} (detected)` : 'Automatic'}
          bind:value={
            () => options.headerLine || null,
            (line) => (options.headerLine = line !== null && line >= 1 ? Math.floor(line) : null)
          }
        />
      {/snippet}
    </Field>
    <label class="option">
      <input
        type="checkbox"
        disabled={hasNoHeader && options.headerLine === null}
        bind:checked={() => hasNoHeader, (none) => (options.headerLine = none ? NO_HEADER : null)}
      />
      No line has column names
    </label>
  {/if}
</div>
