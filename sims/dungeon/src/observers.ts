// An observer is a system that runs inside the operation that sets it off. A Hit goes to
// the armour and then up to its parent, the wearer, and both of its observers run at each of them.
import { Commands, Mut, Name, Query, Relations, ResMut, Trigger, defineSystem } from 'esengine';
import { Amulet, Armour, Attack, CarriedBy, Dead, Game, Health, Hero, Hit, Potion, Quest, Tile, Wears, Wields, tell } from './components';

export const absorb = defineSystem([Trigger(Hit), Query(Mut(Armour), Name), ResMut(Quest), Commands()], (hit, armours, quest, commands) => {
    const row = armours.get(hit.entity);
    if (!row) return;
    const [piece, armour, name] = row;
    hit.event.damage -= armour.blocks;
    if (hit.event.damage <= 0) {
        tell(quest, `${name.value} stops ${hit.event.by}.`);
        hit.stop();
    }
    if (--armour.blowsLeft === 0) {
        tell(quest, `${name.value} breaks!`);
        commands.despawn(piece);
    }
}, { name: 'absorb' });

/** The damage is what the armour has let through, so this need not know about armour. */
export const wound = defineSystem([Trigger(Hit), Query(Mut(Health), Name), ResMut(Quest), Commands()], (hit, creatures, quest, commands) => {
    const row = creatures.get(hit.entity);
    if (!row) return;
    const [creature, health, name] = row;
    health.value = Math.max(0, health.value - hit.event.damage);
    tell(quest, `${hit.event.by} ${health.value > 0 ? `hits ${name.value} for ${hit.event.damage}` : `kills ${name.value}`}.`);
    if (health.value === 0) commands.entity(creature).insert(Dead);
}, { name: 'wound' });

/** A dead monster lets go of its things first, or they would be despawned with it. */
export const dropLoot = defineSystem([Trigger(), Query(Tile).without(Hero), Relations(CarriedBy), Commands()], (death, monsters, carriedBy, commands) => {
    const row = monsters.get(death.entity);
    if (!row) return;
    const [monster, { x, y }] = row;
    for (const item of carriedBy.sources(monster)) commands.entity(item).unrelate(CarriedBy).removeParent().insert(Tile, { x, y });
    commands.despawn(monster);
}, { name: 'dropLoot' });

export const lose = defineSystem([Trigger(), Query(Hero), Commands()], (death, heroes, commands) => {
    if (heroes.get(death.entity)) commands.setState(Game, 'over');
}, { name: 'lose' });

/** The amulet loses its Tile when it is picked up. So it does in a despawn, but then nobody carries it. */
export const win = defineSystem([Trigger(), Query(Amulet).with(CarriedBy), Commands()], (lifted, amulets, commands) => {
    if (amulets.get(lifted.entity)) commands.setState(Game, 'over');
}, { name: 'win' });

// Three observers share the event Use. Each looks for the component that it knows about.

export const wield = defineSystem([Trigger(), Query(Attack), Relations(CarriedBy), Commands()], (use, weapons, carriedBy, commands) => {
    const owner = carriedBy.target(use.entity);
    if (weapons.get(use.entity) && owner !== null) commands.entity(owner).relate(Wields, use.entity);
}, { name: 'wield' });

/** Armour also becomes its wearer's child, because that is the way that a trigger bubbles. */
export const wear = defineSystem(
    [Trigger(), Query(Armour), Relations(CarriedBy), Relations(Wears), Commands()],
    (use, armours, carriedBy, wears, commands) => {
        const owner = carriedBy.target(use.entity);
        if (!armours.get(use.entity) || owner === null) return;
        for (const old of wears.targets(owner)) commands.entity(old).removeParent();
        commands.entity(owner).relate(Wears, use.entity);
        commands.entity(use.entity).setParent(owner);
    }, { name: 'wear' });

export const drink = defineSystem(
    [Trigger(), Query(Potion), Query(Mut(Health)), Relations(CarriedBy), ResMut(Quest), Commands()],
    (use, potions, creatures, carriedBy, quest, commands) => {
        const potion = potions.get(use.entity)?.[1], health = creatures.get(carriedBy.target(use.entity) ?? use.entity)?.[1];
        if (!potion || !health) return;
        health.value = Math.min(health.max, health.value + potion.heals);
        tell(quest, 'That feels better.');
        commands.despawn(use.entity);
    }, { name: 'drink' });
