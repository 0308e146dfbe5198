<script lang="ts">
  import { TaskStatus } from '../../components';
  import { addressOfReport } from '../../loopback-bridge';
  import { app, Task } from '../../state';

  interface Props {
    file: string;
  }

  const { file }: Props = $props();
  const opening = new Task<null>();

  function open(): void {
    if (app.info?.nativeDialogs) void opening.run((ask) => ask('report.open', { file }));
    else window.open(addressOfReport(file), '_blank', 'noopener');
  }
</script>

<button onclick={open}>Open it</button>
<TaskStatus task={opening} label="Opening the report" />
