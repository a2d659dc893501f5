// Stores Time and Text whole, so any field that scripts newly see in them would change the hash.
import { Commands, Query, Res, ResMut, Text, Time, addStartupSystem, addSystem, defineResource, defineSystem } from 'esengine';

const Seen = defineResource({ values: [] as unknown[] });

addStartupSystem(defineSystem([Commands()], (commands) => { commands.spawn().insert(Text, { content: 'a' }); }));
addSystem(defineSystem([ResMut(Seen), Res(Time), Query(Text)], (seen, time, texts) => {
    for (const [, text] of texts) seen.get().values = [{ ...time }, JSON.stringify(time), { ...text }, text];
}));
