// A sound tower defence of 18 systems, most of which share data. It declares no order.
import {
    addStartupSystem, addSystem, Commands, defineComponent, defineEvent, defineResource, defineSystem, defineTag,
    EventReader, EventWriter, GetWorld, Mut, Query, Res, ResMut, Sprite, Text, Time, Transform,
} from 'esengine';

const Creep = defineComponent('Creep', { progress: 0, speed: 60, bounty: 5 });
const Health = defineComponent('Health', { value: 30, max: 30 });
const Slowed = defineComponent('Slowed', { left: 1 });
const Tower = defineComponent('Tower', { range: 140, cooldown: 0, target: 0, damage: 6, frost: false });
const Bullet = defineComponent('Bullet', { target: 0, damage: 0, frost: false, life: 2 });
const Coin = defineComponent('Coin', { value: 0, life: 1 });
const Hud = defineTag('Hud');
const Wave = defineResource({ number: 0, waiting: 0, timer: 0 }, 'Wave');
const Purse = defineResource({ gold: 0, lives: 20, kills: 0 }, 'Purse');
const Hit = defineEvent<{ target: number; damage: number; frost: boolean }>('Hit');
const Died = defineEvent<{ x: number; y: number; bounty: number }>('Died');

const pathLength = 600;
const at = (x: number, y: number) => ({ position: { x, y, z: 0 } });
const distance = (a: { x: number; y: number }, b: { x: number; y: number }) => Math.hypot(a.x - b.x, a.y - b.y);

addStartupSystem(defineSystem([Commands()], (commands) => {
    for (let i = 0; i < 10; i++) {
        commands.spawn().insert(Tower, { frost: i % 4 === 0 }).insert(Transform, at(i * 55 - 220, i % 2 ? 90 : -90)).insert(Sprite);
    }
    commands.spawn().insert(Hud).insert(Text).insert(Transform, at(0, 200));
}, { name: 'setup' }));

addSystem(defineSystem([ResMut(Wave), Query(Creep)], (wave, creeps) => {
    if (wave.get().waiting === 0 && creeps.count() < 5) {
        wave.modify((w) => { w.number++; w.waiting = 25; });
    }
}, { name: 'startWave' }));

addSystem(defineSystem([ResMut(Wave), Res(Time), Commands()], (wave, time, commands) => {
    const w = wave.get();
    w.timer -= time.delta;
    if (w.waiting > 0 && w.timer <= 0) {
        w.waiting--;
        w.timer += 0.21;
        commands.spawn().insert(Creep).insert(Health, { value: 60 * w.number, max: 60 * w.number }).insert(Transform, at(-300, 0)).insert(Sprite);
    }
}, { name: 'spawnCreeps' }));

addSystem(defineSystem([Query(Mut(Slowed)), Res(Time), Commands()], (slowed, time, commands) => {
    for (const [entity, slow] of slowed) {
        slow.left -= time.delta;
        if (slow.left <= 0) commands.entity(entity).remove(Slowed);
    }
}, { name: 'thaw' }));

addSystem(defineSystem([Query(Mut(Creep)).without(Slowed), Query(Mut(Creep), Slowed), Res(Time)], (free, slowed, time) => {
    for (const [, creep] of free) creep.progress += creep.speed * time.delta;
    for (const [, creep] of slowed) creep.progress += creep.speed * time.delta / 2;
}, { name: 'walk' }));

addSystem(defineSystem([Query(Creep, Mut(Transform))], (creeps) => {
    for (const [, creep, transform] of creeps) {
        transform.position.x = creep.progress - 300;
        transform.position.y = 40 * Math.sin(creep.progress / 50);
    }
}, { name: 'place' }));

addSystem(defineSystem([Query(Creep), ResMut(Purse), Commands()], (creeps, purse, commands) => {
    for (const [entity, creep] of creeps) {
        if (creep.progress >= pathLength) {
            purse.get().lives--;
            commands.despawn(entity);
        }
    }
}, { name: 'leak' }));

addSystem(defineSystem([Query(Mut(Tower), Transform), Query(Creep, Transform)], (towers, creeps) => {
    const targets = creeps.toArray();
    for (const [, tower, { position }] of towers) {
        let furthest = -1;
        tower.target = 0;
        for (const [entity, creep, transform] of targets) {
            if (creep.progress > furthest && distance(position, transform.position) <= tower.range) {
                furthest = creep.progress;
                tower.target = entity;
            }
        }
    }
}, { name: 'aim' }));

addSystem(defineSystem([Query(Mut(Tower)), Res(Time)], (towers, time) => {
    for (const [, tower] of towers) tower.cooldown = Math.max(0, tower.cooldown - time.delta);
}, { name: 'reload' }));

addSystem(defineSystem([Query(Mut(Tower), Transform), Commands()], (towers, commands) => {
    for (const [, tower, { position }] of towers) {
        if (tower.target !== 0 && tower.cooldown === 0) {
            tower.cooldown = 0.41;
            commands.spawn().insert(Bullet, { target: tower.target, damage: tower.damage, frost: tower.frost })
                .insert(Transform, at(position.x, position.y)).insert(Sprite);
        }
    }
}, { name: 'fire' }));

addSystem(defineSystem([Query(Bullet, Mut(Transform)), GetWorld(), Res(Time)], (bullets, world, time) => {
    for (const [, bullet, { position }] of bullets) {
        if (!world.valid(bullet.target)) continue;
        const goal = world.get(bullet.target, Transform).position;
        const share = Math.min(1, 300 * time.delta / distance(position, goal));
        position.x += (goal.x - position.x) * share;
        position.y += (goal.y - position.y) * share;
    }
}, { name: 'fly' }));

addSystem(defineSystem([Query(Bullet, Transform), GetWorld(), EventWriter(Hit), Commands()], (bullets, world, hits, commands) => {
    for (const [entity, bullet, { position }] of bullets) {
        if (!world.valid(bullet.target)) {
            commands.despawn(entity);
        } else if (distance(position, world.get(bullet.target, Transform).position) < 8) {
            hits.send({ target: bullet.target, damage: bullet.damage, frost: bullet.frost });
            commands.despawn(entity);
        }
    }
}, { name: 'strike' }));

addSystem(defineSystem([EventReader(Hit), GetWorld(), Commands()], (hits, world, commands) => {
    for (const hit of hits) {
        if (!world.valid(hit.target)) continue;
        const health = world.get(hit.target, Health);
        world.set(hit.target, Health, { ...health, value: health.value - hit.damage });
        if (hit.frost) commands.entity(hit.target).insert(Slowed);
    }
}, { name: 'damage' }));

addSystem(defineSystem([Query(Creep, Health, Transform), EventWriter(Died), Commands()], (creeps, deaths, commands) => {
    for (const [entity, creep, health, { position }] of creeps) {
        if (health.value <= 0) {
            deaths.send({ x: position.x, y: position.y, bounty: creep.bounty });
            commands.despawn(entity);
        }
    }
}, { name: 'die' }));

addSystem(defineSystem([EventReader(Died), ResMut(Purse), Commands()], (deaths, purse, commands) => {
    for (const death of deaths) {
        purse.get().kills++;
        commands.spawn().insert(Coin, { value: death.bounty }).insert(Transform, at(death.x, death.y)).insert(Sprite);
    }
}, { name: 'dropLoot' }));

addSystem(defineSystem([Query(Mut(Coin)), ResMut(Purse), Res(Time), Commands()], (coins, purse, time, commands) => {
    for (const [entity, coin] of coins) {
        coin.life -= time.delta;
        if (coin.life <= 0) {
            purse.get().gold += coin.value;
            commands.despawn(entity);
        }
    }
}, { name: 'collect' }));

addSystem(defineSystem([Query(Health, Mut(Sprite))], (creeps) => {
    for (const [, health, sprite] of creeps) sprite.color.g = health.value / health.max;
}, { name: 'tint' }));

addSystem(defineSystem([Query(Mut(Text)).with(Hud), Res(Purse), Res(Wave)], (labels, purse, wave) => {
    for (const [, text] of labels) text.content = `wave ${wave.number}  gold ${purse.gold}  lives ${purse.lives}`;
}, { name: 'showHud' }));
