export { announce, app, refreshAppInfo } from './app.svelte';
export { chooseFile, filePrompt, saveFile, type ChosenFile, type FileQuestion } from './choose-file';
export { Draft } from './draft.svelte';
export { receiveAllDrops, receiveDroppedData, takeDroppedFiles, type DropKind } from './dropped-files.svelte';
export {
  goTo,
  hasUnsavedEdits,
  leavingPrompt,
  navigation,
  settleEdits,
  STEPS,
  type Screen,
  type Step,
} from './navigation.svelte';
export { fileNameOf, folderOf, pathWithin } from './paths';
export {
  amendmentPrompt,
  meaningPrompt,
  opened,
  project,
  refreshProject,
  saveSettings,
  trailHead,
  updateProject,
} from './project.svelte';
export {
  catchUp,
  closeProject,
  currentStep,
  enterProject,
  followHistory,
  handed,
  handleAppEvent,
  openProject,
  rememberPlace,
  restorePlace,
  sessionTask,
  startProject,
  verifyReport,
} from './session.svelte';
export { query, rerun, Task } from './task.svelte';
export { theme } from './theme.svelte';
export { attributeInFocus, figureInFocus, goToMethod, viewpoint } from './viewpoint.svelte';
