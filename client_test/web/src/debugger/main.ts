// The monster debugger's entry point.
import { Stage } from '../render/index.js';
import { part } from '../ui/dom.js';
import { AdminApi } from './api.js';
import { signIn } from './gate.js';
import { takeToken } from './link.js';
import { Page } from './page.js';

// Opening another link to this server changes only the fragment, and loads nothing by itself.
addEventListener('hashchange', () => location.reload());
part('gate').addEventListener('submit', (event) => event.preventDefault());

const api = new AdminApi();
await signIn(api, takeToken());
const stage = await Stage.create(part('map')).catch(() => undefined);
part('no-map').hidden = stage !== undefined;
new Page(api, stage).run();
