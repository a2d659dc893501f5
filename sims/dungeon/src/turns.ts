import {
    Commands, type CommandsInstance, type Entity, GetWorld, Input, Local, Mut, Name, Or, Query, Relations, Res, ResMut, Time, With, type World,
    defineSystem, inState,
} from 'esengine';
import { Attack, CarriedBy, Game, Health, Hero, Hit, Item, Monster, Quest, Stairs, Tile, Turn, Use, Wall, Wears, Wields, tell } from './components';
import { spawnHero, spawnLevel } from './levels';

type Place = { x: number; y: number };
type Links = { target(entity: Entity): Entity | null };

const DIRECTIONS = [
    { keys: ['KeyW', 'ArrowUp'], x: 0, y: -1 }, { keys: ['KeyA', 'ArrowLeft'], x: -1, y: 0 },
    { keys: ['KeyS', 'ArrowDown'], x: 0, y: 1 }, { keys: ['KeyD', 'ArrowRight'], x: 1, y: 0 },
];

const distance = (a: Place, b: Place) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** Whatever blocks the way: a wall, or a creature. */
const obstacles = Query(Tile).filter(Or(With(Wall), With(Health)));

function occupant(things: Iterable<[Entity, Place]>, at: Place): Entity | null {
    for (const [entity, tile] of things) if (distance(tile, at) === 0) return entity;
    return null;
}

/** A blow lands on the armour, if there is any. What becomes of it is up to the observers. */
function strike(attacker: Entity, defender: Entity, wields: Links, wears: Links, world: World, commands: CommandsInstance): void {
    const { damage } = world.get(wields.target(attacker) ?? attacker, Attack);
    const luck = Math.floor(Math.random() * 2);
    commands.trigger(Hit, { damage: damage + luck, by: world.get(attacker, Name).value }, wears.target(defender) ?? defender, { bubble: true });
}

export const newGame = defineSystem([Query(Tile), Commands()], (things, commands) => {
    for (const [entity] of things) commands.despawn(entity);
    commands.insertResource(Quest, { depth: 1, news: ['Find the amulet, three floors down.'] });
    spawnLevel(commands, 1, spawnHero(commands));
}, { name: 'newGame' });

export const restart = defineSystem([Res(Input), Commands()], (input, commands) => {
    if (input.isKeyPressed('Enter')) commands.setState(Game, 'playing');
}, { name: 'restart', runIf: inState(Game, 'over') });

/** A key that stays down walks on. The second step waits long, because most terminals cannot tell a tap from a short hold. */
export const heroWalks = defineSystem(
    [Res(Input), Res(Time), Local(0), Query(Mut(Tile)).with(Hero), obstacles, Relations(Wields), Relations(Wears), ResMut(Quest), GetWorld(), Commands()],
    (input, time, nextStepAt, heroes, obstacles, wields, wears, quest, world, commands) => {
        const tapped = DIRECTIONS.find(({ keys }) => keys.some((key) => input.isKeyPressed(key)));
        const held = DIRECTIONS.find(({ keys }) => keys.some((key) => input.isKeyDown(key)));
        const step = tapped ?? (time.elapsed >= nextStepAt.get() ? held : undefined);
        if (!step) return;
        nextStepAt.set(time.elapsed + (tapped ? 0.75 : 0.15));
        for (const [hero, tile] of heroes) {
            const to = { x: tile.x + step.x, y: tile.y + step.y };
            const blocker = occupant(obstacles, to);
            if (blocker !== null && world.has(blocker, Wall)) return;
            if (blocker === null) Object.assign(tile, to);
            else strike(hero, blocker, wields, wears, world, commands);
            endTurn(quest, commands);
        }
    }, { name: 'heroWalks' });

export const heroUses = defineSystem(
    [Res(Input), Query(Hero), Relations(CarriedBy), ResMut(Quest), Commands()],
    (input, heroes, carriedBy, quest, commands) => {
        if (input.isKeyPressed('Space')) endTurn(quest, commands);
        for (const [hero] of heroes) {
            const chosen = carriedBy.sources(hero).slice(0, 9).find((_, slot) => input.isKeyPressed(`Digit${slot + 1}`));
            if (chosen === undefined) return;
            endTurn(quest, commands);
            commands.trigger(Use, undefined, chosen);
        }
    }, { name: 'heroUses' });

function endTurn(quest: { get(): { news: string[] } }, commands: CommandsInstance): void {
    quest.get().news = [];
    commands.setState(Turn, 'monsters');
}

/** An item on the floor has a Tile. One that is carried has a link in its place. */
export const pickUp = defineSystem(
    [Query(Tile).with(Hero), Query(Tile, Name).with(Item), ResMut(Quest), Commands()],
    (heroes, items, quest, commands) => {
        for (const [hero, here] of heroes) {
            for (const [item, tile, name] of items) {
                if (distance(tile, here) > 0) continue;
                commands.entity(item).relate(CarriedBy, hero).remove(Tile);
                tell(quest, `Picked up: ${name.value}.`);
            }
        }
    }, { name: 'pickUp' });

/** What the hero carries has no Tile, so it comes along. What the monsters carry goes with them. */
export const descend = defineSystem(
    [Query(Tile).with(Hero), Query(Tile).with(Stairs), Query(Tile).without(Hero), ResMut(Quest), Commands()],
    (heroes, stairs, things, quest, commands) => {
        for (const [hero, here] of heroes) {
            if (occupant(stairs, here) === null) return;
            for (const [entity] of things) commands.despawn(entity);
            spawnLevel(commands, ++quest.get().depth, hero);
        }
    }, { name: 'descend' });

export const monstersAct = defineSystem(
    [Query(Mut(Tile), Monster), Query(Tile).with(Hero), obstacles, Relations(Wields), Relations(Wears), GetWorld(), Commands()],
    (monsters, heroes, obstacles, wields, wears, world, commands) => {
        commands.setState(Turn, 'hero');
        for (const [hero, prey] of heroes) {
            for (const [monster, tile, { sight }] of monsters) {
                const away = distance(tile, prey);
                if (away === 1) strike(monster, hero, wields, wears, world, commands);
                if (away === 1 || away > sight) continue;
                const steps = DIRECTIONS.map(({ x, y }) => ({ x: tile.x + x, y: tile.y + y }));
                Object.assign(tile, steps.find((to) => distance(to, prey) < away && occupant(obstacles, to) === null));
            }
        }
    }, { name: 'monstersAct' });
