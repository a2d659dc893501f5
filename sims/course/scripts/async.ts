import {
    Commands, GetWorld, Mut, ProgressBar, Query, Res, ResMut, Schedule, Sprite, Time,
    addStartupSystem, addSystem, addSystemToSchedule, defineComponent, defineResource, defineSystem, defineTag,
} from 'esengine';
import { BLUE, GRASS, WHITE, actor, sign, stage, write } from './scenery';

const PIECES = 120;
const SAILS = ['\\ /\n X \n/█\\', ' │ \n─┼─\n █ '];

const Turns = defineTag('Turns');
const Download = defineComponent('Download', { perFrame: PIECES, pieces: 0, frames: 0 });

/** How many frames the latest whole download took. */
const Report = defineResource({ frames: 0 }, 'Report');

const fetchPiece = () => new Promise<number>((resolve) => setTimeout(() => resolve(1)));

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Loader', '', BLUE, 60, -10).insert(Download)
        .insert(ProgressBar).insert(Sprite, { size: { x: 160, y: 10 }, color: BLUE });
    actor(commands, 'Mill', SAILS[0], WHITE, -110, -20).insert(Turns);
    sign(commands, 'Board', '');
    stage(commands, GRASS);
}, { name: 'setup' });

const load = defineSystem([Query(Mut(Download))], async (downloads) => {
    for (const [, download] of downloads.toArray())
        for (let i = 0; i < Math.min(download.perFrame, PIECES); i++)
            download.pieces += await fetchPiece();
}, { name: 'load' });

const spin = defineSystem([Res(Time), Query(Mut(Sprite), Turns)], (time, mills) => {
    for (const [, sprite] of mills) sprite.glyph = SAILS[Math.floor(8 * time.elapsed) % SAILS.length];
}, { name: 'spin' });

const display = defineSystem([GetWorld(), ResMut(Report), Query(Mut(Download), Mut(ProgressBar))], (world, report, downloads) => {
    for (const [, download, bar] of downloads) {
        download.frames++;
        bar.value = download.pieces / PIECES;
        if (download.pieces < PIECES) continue;
        report.set({ frames: download.frames });
        download.pieces = download.frames = 0;
    }
    write(world, 'Board', `frames for a download: ${report.get().frames}`);
}, { name: 'display' });

addStartupSystem(setup);
addSystem(load);
addSystem(spin);
addSystemToSchedule(Schedule.Last, display);
