import {
    Commands, EventReader, EventWriter, Mut, Query, Res, ResMut, Schedule, Sprite, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineComponent, defineEvent, defineResource, defineSystem, defineTag,
} from 'esengine';

const Speed = defineComponent('Speed', { value: 0 });
const Finished = defineTag('Finished');
const Podium = defineResource({ places: 0 });
const Arrived = defineEvent<{ speed: number }>('Arrived');

const setup = defineSystem([Commands()], (commands) => {
    for (const value of [40, 90]) {
        commands.spawn('Snail')
            .insert(Transform, { position: { y: value } })
            .insert(Sprite, { glyph: '@_' })
            .insert(Speed, { value });
    }
});

const crawl = defineSystem(
    [Res(Time), Query(Mut(Transform), Speed).without(Finished), Commands(), EventWriter(Arrived)],
    (time, snails, commands, arrived) => {
        for (const [snail, transform, speed] of snails) {
            transform.position.x += speed.value * time.delta;
            if (transform.position.x >= 100) {
                commands.entity(snail).insert(Finished);
                arrived.send({ speed: speed.value });
            }
        }
    },
    { name: 'crawl' },
);

const announce = defineSystem([EventReader(Arrived), ResMut(Podium)], (arrived, podium) => {
    for (const snail of arrived) {
        podium.get().places++;
        console.log(`place ${podium.get().places} at speed ${snail.speed}`);
    }
}, { name: 'announce' });

addStartupSystem(setup);
addSystemToSchedule(Schedule.FixedUpdate, crawl);
addSystem(announce);
