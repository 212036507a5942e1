//! Which tool digs, and what goes into the hotbar.

use tuxel::content::ItemStack;
use tuxel::sim::{EventKind, HOTBAR_SLOTS, Intent, PlayerAction, Refusal, ToolChoice};
use tuxel::space::BlockPos;

use crate::support::scene::{Scene, item};

const AHEAD: BlockPos = BlockPos::new(0, 5, -2);

/// A player who holds the first of these stacks. Each is given with the uses that it has left.
fn carrying(stacks: &[(usize, &str, u16)]) -> Scene {
    let mut scene = Scene::flat();
    for &(slot, name, uses) in stacks {
        let stack = ItemStack { wear: item(name).durability.saturating_sub(uses), ..ItemStack::new(item(name), 1) };
        scene.player_mut().inventory.slots[slot] = Some(stack);
    }
    scene
}

fn uses_left(scene: &Scene, slot: usize) -> u16 {
    scene.player().inventory.slots[slot].map_or(0, |stack| stack.item.durability - stack.wear)
}

fn tap(scene: &mut Scene, block: &str, tool_choice: ToolChoice) {
    scene.set(AHEAD, block);
    scene.act(1, Intent { actions: vec![PlayerAction::Dig], tool_choice, ..Intent::default() });
    scene.tick_until("the dig", |scene| scene.player().dig.is_none());
}

#[test]
fn the_best_tool_digs_from_anywhere_in_the_inventory_and_the_hand_keeps_its_item() {
    let mut scene =
        carrying(&[(0, "torch", 0), (1, "wooden_pickaxe", 50), (30, "iron_pickaxe", 50), (2, "stone_axe", 50)]);
    for block in ["diamond_ore", "oak_log", "dirt"] {
        tap(&mut scene, block, ToolChoice::Best);
    }
    assert_eq!(["diamond", "oak_log", "dirt"].map(|name| scene.carried(name)), [1; 3]);
    assert_eq!([1, 30, 2].map(|slot| uses_left(&scene, slot)), [50, 49, 49]);
    assert_eq!(scene.player().inventory.held().unwrap().item, item("torch"));
}

#[test]
fn the_held_item_digs_when_the_player_chooses_so_and_for_the_console() {
    let mut scene = carrying(&[(0, "torch", 0), (1, "iron_pickaxe", 50)]);
    tap(&mut scene, "stone", ToolChoice::Held);
    scene.set(AHEAD, "stone");
    scene.sim.acting(scene.id).start_digging(AHEAD).unwrap();
    scene.act(600, Intent { tool_choice: ToolChoice::Best, ..Intent::default() });
    assert_eq!((scene.name_at(AHEAD), scene.carried("cobblestone"), uses_left(&scene, 1)), ("air", 0, 50));
}

#[test]
fn a_tool_about_to_break_is_spared() {
    let mut scene = carrying(&[(0, "diamond_pickaxe", 5), (1, "wooden_pickaxe", 50), (2, "iron_shovel", 1)]);
    tap(&mut scene, "stone", ToolChoice::Best);
    tap(&mut scene, "dirt", ToolChoice::Best);
    assert_eq!([0, 1, 2].map(|slot| uses_left(&scene, slot)), [5, 49, 1]);
    assert_eq!([scene.carried("cobblestone"), scene.carried("dirt")], [1, 1]);
}

#[test]
fn an_ore_that_only_a_spared_tool_gets_waits_for_a_tap_with_that_tool_in_hand() {
    let mut scene = carrying(&[(0, "wooden_pickaxe", 50), (1, "iron_pickaxe", 2)]);
    let reason = Refusal::AboutToBreak(item("iron_pickaxe"));
    tap(&mut scene, "diamond_ore", ToolChoice::Best);
    assert_eq!(scene.events.last(), Some(&EventKind::Refused(scene.id, reason.clone())));
    scene.action(PlayerAction::Select(1));
    scene.act(200, Intent { digging: true, tool_choice: ToolChoice::Best, ..Intent::default() });
    assert_eq!(
        (scene.events.last(), scene.name_at(AHEAD)),
        (Some(&EventKind::Halted(scene.id, reason)), "diamond_ore")
    );
    tap(&mut scene, "diamond_ore", ToolChoice::Best);
    assert_eq!((scene.carried("diamond"), uses_left(&scene, 1)), (1, 1));
}

#[test]
fn tools_and_placeables_take_the_hotbar_from_materials_and_then_from_rubble() {
    let mut scene = Scene::flat();
    let found = ["dirt", "cobblestone", "stick", "gravel", "oak_log", "poppy", "apple", "granite", "oak_planks"];
    let made = ["andesite", "stone_pickaxe", "torch", "stone_pickaxe", "furnace", "coal"];
    for name in found.into_iter().chain(made) {
        scene.sim.acting(scene.id).give(ItemStack::new(item(name), 1));
    }
    let names: Vec<&str> = scene.player().inventory.stacks().map(|stack| stack.item.name.as_str()).collect();
    let hotbar =
        ["dirt", "cobblestone", "stone_pickaxe", "gravel", "oak_log", "furnace", "apple", "torch", "oak_planks"];
    assert_eq!(names[..HOTBAR_SLOTS], hotbar);
    assert_eq!(names[HOTBAR_SLOTS..], ["andesite", "stick", "granite", "stone_pickaxe", "poppy", "coal"]);
}
