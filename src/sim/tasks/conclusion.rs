//! Ends an order exactly once, and gives back to routine work what it held.

use crate::sim::{
    plans::orders::{self, OrderKind},
    world::{Order, OrderEvent, OrderId, OrderResult, Stir, Subject, Tone, World},
};

pub(super) fn stir_routine(world: &mut World, subject: Subject) {
    world.stir(match subject {
        Subject::Tile(at) => Stir::Mark(at),
        Subject::Building(id) => Stir::Building(id),
    });
}

/// Records the end of an order, unless it has ended already.
pub(super) fn conclude(world: &mut World, id: OrderId, result: OrderResult) {
    let Some(Order { event, holds, .. }) = world.colony.orders.running.remove(&id) else { return };
    holds.into_iter().for_each(|subject| stir_routine(world, subject));
    let title = orders::kind(&event.kind).map_or("Order", OrderKind::title);
    let (worker, stage) = (event.worker.as_deref().unwrap_or_default(), event.stage.as_deref().unwrap_or("start"));
    let (tone, stage) = match result {
        OrderResult::Done => (Tone::Notable, String::new()),
        OrderResult::Cancelled => (Tone::Notable, format!(" (stage: {stage})")),
        _ => (Tone::Trouble, format!(" (stage: {stage})")),
    };
    let text = format!(
        "{worker}'s order to {} {} at {}: {}{stage}.",
        title.to_lowercase(),
        event.what,
        event.at,
        result.in_words()
    );
    world.note(tone, text, Some(event.at));
    if result == OrderResult::Done {
        world.colony.count_done("order");
    }
    world.colony.orders.record(OrderEvent { result, ..event });
}
