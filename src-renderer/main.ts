import './without-eval';
import './styles/base.css';
import { mount } from 'svelte';
import App from './App.svelte';
import { isolateNamesIn } from './isolate-names';

isolateNamesIn(document.body);
mount(App, { target: document.body });
