<script lang="ts">
  import type { Subject } from '../../../shared/presentation/compared-gaps';
  import { findingSensitivityBlocks, sensitivityName } from '../../../shared/presentation/sensitivity';
  import { sensitivitySummaryBlocks, testedFindings } from '../../../shared/presentation/sensitivity-summary';
  import Blocks from '../../blocks/Blocks.svelte';
  import { Card, optionsOf, SelectField, TaskStatus, Terms } from '../../components';
  import { opened, query, trailHead } from '../../state';

  const { results, attribute, mapping }: Subject = $props();
  const { view } = $derived(opened);
  const task = query('results.sensitivity', () => ({ project: view.path }), { revision: trailHead });

  let chosenName = $state('');

  const own = $derived(
    task.fresh && {
      findings: task.fresh.findings.filter((finding) => finding.attribute === attribute.name),
      ...(attribute.proxy && { untested: [attribute.name] }),
    },
  );
  const findings = $derived(own ? testedFindings(own) : []);
  const chosen = $derived(
    findings.find((finding) => sensitivityName(finding, mapping) === chosenName) ??
      findings.find((finding) => finding.verdict === 'gap') ??
      findings.at(0),
  );
</script>

<Card
  title="What would change the findings"
  hint="The questions that the other side’s expert will ask, answered first."
>
  <TaskStatus {task} label="Trying other choices" />
  {#if own}<Blocks blocks={sensitivitySummaryBlocks(own, Infinity, mapping)} />{/if}
  <Terms keys={['threshold', 'reference', 'estimator', 'prior', 'priorScale']} />
</Card>
{#if chosen}
  <Card title="One finding in full">
    <SelectField
      label="Finding"
      options={optionsOf(findings.map((finding) => sensitivityName(finding, mapping)))}
      bind:value={() => sensitivityName(chosen, mapping), (name) => (chosenName = name)}
    />
    <Blocks blocks={findingSensitivityBlocks(chosen, results, mapping)} />
  </Card>
{/if}
