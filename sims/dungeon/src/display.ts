import { Camera, Commands, Mut, Name, Optional, Query, Relations, Res, Sprite, Text, Transform, color, defineSystem, defineTag } from 'esengine';
import { CarriedBy, Game, Health, Hero, Quest, Tile, Wears, Wields } from './components';
import { HEIGHT, TILE, WIDTH } from './levels';

const Status = defineTag('Status'), News = defineTag('News'), Pack = defineTag('Pack');

export const setUpScreen = defineSystem([Commands()], (commands) => {
    commands.spawn('Camera').insert(Transform, { position: { y: -TILE / 2 } }).insert(Camera, { orthoSize: 5.5 * TILE, aspectRatio: (WIDTH + 1) / 11 });
    commands.spawn('Status').insert(Status).insert(Transform, { position: { y: 4.5 * TILE } }).insert(Text, { color: color(1, 0.55, 0.6) });
    commands.spawn('Pack').insert(Pack).insert(Transform, { position: { y: -4.5 * TILE } }).insert(Text, { color: color(0.6, 0.85, 1) });
    commands.spawn('News').insert(News).insert(Transform, { position: { y: -5.5 * TILE } }).insert(Text, { color: color(1, 0.85, 0.35) });
}, { name: 'setUpScreen' });

/** Tile is optional here, so that the same loop can hide what has none. */
export const place = defineSystem([Query(Mut(Transform), Mut(Sprite), Optional(Tile))], (things) => {
    for (const [, { position }, sprite, tile] of things) {
        sprite.enabled = tile !== null;
        if (tile === null) continue;
        position.x = (tile.x - (WIDTH - 1) / 2) * TILE;
        position.y = ((HEIGHT - 1) / 2 - tile.y) * TILE;
    }
}, { name: 'place' });

export const showStatus = defineSystem([Query(Health).with(Hero), Res(Quest), Query(Mut(Text)).with(Status)], (heroes, quest, lines) => {
    for (const [, { value, max }] of heroes) {
        for (const [, text] of lines) text.content = `floor ${quest.depth}   ♥ ${value}/${max}`;
    }
}, { name: 'showStatus' });

export const showPack = defineSystem(
    [Query(Hero), Query(Name), Relations(CarriedBy), Relations(Wields), Relations(Wears), Query(Mut(Text)).with(Pack)],
    (heroes, names, carriedBy, wields, wears, lines) => {
        for (const [hero] of heroes) {
            const slots = carriedBy.sources(hero).map((item, slot) => {
                const inUse = wields.has(hero, item) || wears.has(hero, item);
                return `${inUse ? '✓' : slot + 1} ${names.get(item)?.[1].value}`;
            });
            for (const [, text] of lines) text.content = slots.join('  ');
        }
    }, { name: 'showPack' });

export const showNews = defineSystem([Res(Quest), Res(Game), Query(Health).with(Hero), Query(Mut(Text)).with(News)], (quest, game, heroes, lines) => {
    const ending = heroes.single()?.[1].value === 0 ? 'You have died.' : 'The amulet is yours!';
    for (const [, text] of lines) text.content = game.current === 'over' ? `${ending} Enter plays again` : quest.news.slice(-2).join(' ');
}, { name: 'showNews' });
