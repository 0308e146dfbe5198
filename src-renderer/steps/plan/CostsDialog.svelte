<script lang="ts">
  import { untrack } from 'svelte';
  import { countOf } from '../../../shared/format';
  import { predictedName } from '../../../shared/presentation/terms';
  import type { CostMatrix } from '../../../shared/settings';
  import { DataTable, Dialog, optionsOf, SelectField, TaskStatus, TextField } from '../../components';
  import { chooseFile, opened, saveSettings, Task } from '../../state';
  import { choicesOf, matchingChoices } from '../label/choices';

  const usualCost = (truth: number, predicted: number): number => (truth === predicted ? 0 : 1);

  /** The given costs in the order of these classes. Any that they leave out are the usual: 1 for a mistake. */
  function costsFor(classes: string[], given: CostMatrix | null): CostMatrix {
    const places = new Map(given?.classes.map((name, place) => [name, place]));
    const sources = classes.map((name) => places.get(name));
    const values = sources.map((row, truth) =>
      sources.map((column, predicted) =>
        given && row !== undefined && column !== undefined
          ? given.values[row][column]
          : usualCost(truth, predicted),
      ),
    );
    return { classes, values };
  }

  function withCost(costs: CostMatrix, truth: number, predicted: number, cost: number): CostMatrix {
    if (!Number.isFinite(cost)) return costs;
    return { ...costs, values: costs.values.with(truth, costs.values[truth].with(predicted, cost)) };
  }

  function isUniform({ values }: CostMatrix): boolean {
    return values.every((row, truth) => row.every((cost, predicted) => cost === usualCost(truth, predicted)));
  }

  interface Props {
    onclose: () => void;
  }

  const { onclose }: Props = $props();
  const { view, audit } = $derived(opened);

  /** With more classes than this, one prediction's costs are shown at a time. */
  const WIDEST_GRID = 8;
  const MOST_ROWS = 30;

  const { mapping, assessment } = $derived(audit.settings);
  const choices = untrack(() => choicesOf(audit));
  const classes = choices.map(({ outcome }) => outcome);
  let costs = $state.raw<CostMatrix>(untrack(() => costsFor(classes, assessment.costs)));
  let focused = $state(classes[0]);
  const predictions = $derived(
    classes.length > WIDEST_GRID ? [classes.indexOf(focused)] : [...classes.keys()],
  );
  let search = $state('');
  const matches = $derived(search.trim() === '' ? choices : matchingChoices(choices, search));
  const truths = $derived(matches.slice(0, MOST_ROWS).map((choice) => choices.indexOf(choice)));
  const task = new Task();

  const predictionName = (index: number): string => predictedName(classes[index], mapping);

  async function readFile(): Promise<void> {
    const chosen = await chooseFile('open-data');
    if (!chosen) return;
    await task.run(async (ask) => {
      costs = costsFor(classes, await ask('settings.readCosts', { project: view.path, file: chosen.file }));
    });
  }

  function save(): void {
    void task.run(async (ask) => {
      if (await saveSettings({ assessment: { ...assessment, costs: isUniform(costs) ? null : costs } }, ask))
        onclose();
    });
  }
</script>

<Dialog title="Costs of mistakes" submitLabel="Save costs" ready={!task.busy} wide {onclose} onsubmit={save}>
  <p class="muted">
    What each prediction costs, given what is true, in any unit that you like. A file needs a row for each
    true class and a column for each prediction.
  </p>
  {#if classes.length > WIDEST_GRID}
    <div class="fields">
      <SelectField
        label="Prediction"
        hint="One of {countOf(classes.length, 'class', 'classes')}"
        options={optionsOf(classes)}
        bind:value={focused}
      />
      {#if classes.length > MOST_ROWS}
        <TextField
          label="Find a true class"
          hint="Showing {truths.length} of {countOf(classes.length, 'class', 'classes')}"
          bind:value={search}
        />
      {/if}
    </div>
  {/if}
  <DataTable
    label="Cost matrix"
    short
    columns={['Truth ↓ Prediction →', ...predictions.map(predictionName)]}
    isNumeric={(place) => place > 0}
  >
    {#each truths as truth (truth)}
      {const { label } = $derived(choices[truth])}
      <tr>
        <th scope="row">{label}</th>
        {#each predictions as predicted (predicted)}
          <td>
            <input
              type="number"
              class="numeric"
              step="any"
              required
              aria-label="Cost of predicting {predictionName(predicted)} when the truth is {label}"
              value={costs.values[truth][predicted]}
              onchange={({ currentTarget }) =>
                (costs = withCost(costs, truth, predicted, currentTarget.valueAsNumber))}
            />
          </td>
        {/each}
      </tr>
    {/each}
  </DataTable>
  <div class="row">
    <button type="button" onclick={readFile}>Read from a file…</button>
    <button type="button" onclick={() => (costs = costsFor(classes, null))}>
      Charge 1 for every mistake
    </button>
  </div>
  <TaskStatus {task} label="Working on the costs" />
</Dialog>

<style>
  td {
    padding: var(--space-1);
  }

  input {
    min-width: 4rem;
  }
</style>
