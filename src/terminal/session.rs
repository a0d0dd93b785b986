//! The main loop for one colony.

use std::path::{Path, PathBuf};
use std::{
    ops::ControlFlow::{self, Break, Continue},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Colony, Console, Preferences, events::Event, link::Haste, pacing::Pacer, reload, switches};
use crate::{
    defs::{Action, Defs, Key, source::printable},
    play::{Made, Speed},
    save::SaveError,
    sim::core::{Outcome, Tone},
    ui::{Input, ModLine, ModState, Request, Viewer},
};

const AUTOSAVE: Duration = Duration::from_secs(120);
/// The longest that the loop sleeps, since another game may be waiting for the colony.
const DOZE: Duration = Duration::from_millis(200);
/// With the screen this far behind, the game runs no faster than normal; this far, it pauses and saves.
const BEHIND: Duration = Duration::from_millis(1500);
const STALLED: Duration = Duration::from_secs(10);

pub enum Ending {
    ToTitle,
    /// With a farewell, or the reason that the colony could not be saved.
    Quit(Result<Option<String>, SaveError>),
}

struct Session<'a> {
    console: &'a mut Console,
    colony: Colony,
    viewer: Viewer,
    pacer: Pacer,
    /// When the colony first differed from its save.
    unsaved_since: Option<Instant>,
    /// The outcome, and whether anyone is left.
    fate: (Outcome, bool),
    last_input: Instant,
    /// Where the colony was last saved.
    file: Option<PathBuf>,
    /// Definitions that would drop these things, while the player is asked.
    offered: Option<(Arc<Defs>, Vec<String>)>,
}

pub fn run(console: &mut Console, mut colony: Colony) -> Ending {
    let player = colony.play.join();
    let mut viewer = Viewer::new(&colony.play, player, console.looks);
    viewer.list_mods(switches::lines_of_colony(&console.settings.data, &colony.play.world().defs.mods));
    viewer.set_theme(console.settings.theme.clone());
    viewer.tell(&colony.news);
    // From its first moment a colony has a file, by which a new connection can find it.
    let file = colony.slot().file().map(PathBuf::from);
    if file.is_none() && !colony.was_loaded {
        colony.begin_saving();
    }
    console.screen.owe(Haste::Reply);
    let fate = fate(&colony);
    let mut session = Session {
        console,
        colony,
        viewer,
        pacer: Pacer::new(),
        unsaved_since: None,
        fate,
        last_input: Instant::now(),
        file,
        offered: None,
    };
    loop {
        if let Break(ending) = session.turn() {
            return ending;
        }
    }
}

fn fate(colony: &Colony) -> (Outcome, bool) {
    (colony.play.world().colony.outcome, colony.play.world().is_over())
}

impl Session<'_> {
    fn turn(&mut self) -> ControlFlow<Ending> {
        let (screen, play) = (&mut self.console.screen, &self.colony.play);
        self.pacer.sent(screen.show(|buffer| self.viewer.draw(play, buffer)));

        // Everything that has been typed is answered by one frame, and before any more time passes.
        let mut rest = self.pacer.rest(self.speed()).map_or(DOZE, |rest| rest.min(DOZE));
        let mut has_typed = false;
        while let Some(event) = self.console.screen.wait(std::mem::take(&mut rest)) {
            has_typed |= matches!(event, Event::Input(_));
            self.answer(event)?;
        }
        if let Some(speed) = self.speed().filter(|_| !has_typed) {
            self.unsaved_since.get_or_insert_with(Instant::now);
            if self.pacer.run(speed, || self.colony.play.tick()) {
                self.console.screen.owe(Haste::Routine);
            }
        }
        self.keep_safe()
    }

    fn speed(&self) -> Option<Speed> {
        let speed = self.viewer.speed(&self.colony.play)?;
        Some(if self.console.screen.lag() > BEHIND { Speed::Normal } else { speed })
    }

    fn answer(&mut self, event: Event) -> ControlFlow<Ending> {
        if matches!(event, Event::Input(_) | Event::Paste(_)) {
            self.last_input = Instant::now();
        }
        match event {
            Event::Input(Input::Key(Key::SUSPEND)) => return self.suspend(true),
            Event::Suspend => return self.suspend(false),
            Event::Input(input) => {
                self.unsaved_since.get_or_insert_with(Instant::now);
                let response = self.viewer.handle(input, &self.colony.play);
                self.colony.play.take_all(self.viewer.player(), response.intents);
                if let Some(request) = response.request {
                    return self.grant(request);
                }
            }
            Event::Paste(text) => self.viewer.paste(&text),
            Event::Mods => self.reload(),
            Event::HangUp => return Break(Ending::Quit(self.save().map(Some))),
            Event::Other => {}
        }
        Continue(())
    }

    fn reload(&mut self) {
        self.offered = None;
        let defs = reload::again(&self.console.settings.data, &self.colony.play.world().defs.mods);
        if let Err(trouble) = defs.map_err(|problems| problems.brief()).and_then(|defs| self.take_up(defs, false)) {
            self.viewer.definitions_changed(Some(trouble));
        } else if let Some((_, things)) = &self.offered {
            self.viewer.ask_to_forget(things, None);
        }
    }

    /// A switch that cannot be made changes nothing, and so leaves no banner.
    fn switch_mod(&mut self, place: usize) {
        let (data, in_force) = (&self.console.settings.data, &self.colony.play.world().defs.mods);
        let Some(ModLine { name, state, .. }) = self.viewer.mod_line(place) else { return };
        let (was_on, to) = (state == ModState::On, if state == ModState::On { "off" } else { "on" });
        let defs = reload::switched(data, in_force, &name, was_on).map_err(|problems| problems.brief());
        match (defs.and_then(|defs| self.take_up(defs, false)), &self.offered) {
            (Err(trouble), _) => {
                self.viewer.tell(&[format!("{name} cannot be switched {to} in this colony."), trouble])
            }
            (Ok(()), Some((_, things))) => self.viewer.ask_to_forget(things, Some(&format!("Switch {name} {to}?"))),
            (Ok(()), None) => self.viewer.show_mods(place, &format!("{name} is {to} in this colony.")),
        }
    }

    /// Nothing is remembered unless the keys then load.
    fn change_keys(&mut self, shown: Action, news: String, change: impl Fn(&mut Preferences)) {
        let settings = &self.console.settings;
        let mut preferences = settings.preferences.clone();
        change(&mut preferences);
        let data = preferences.apply_to(&settings.data);
        let defs = reload::again(&data, &self.colony.play.world().defs.mods).map_err(|problems| problems.brief());
        let outcome = defs.and_then(|defs| self.take_up(defs, false)).and_then(|()| {
            (self.console.settings.data, self.console.settings.preferences) = (data, preferences);
            self.console.settings.preferences.remember(change)
        });
        self.viewer.show_keys(shown, &outcome.err().unwrap_or(news));
    }

    /// Unless it `may_forget`, definitions that would drop something are only kept on offer.
    fn take_up(&mut self, defs: Arc<Defs>, may_forget: bool) -> Result<(), String> {
        self.offered = None;
        match self.colony.play.reload(Arc::clone(&defs), may_forget) {
            Made::Unfit(cause) => return Err(printable(&cause.to_string())),
            Made::WouldForget(things) => self.offered = Some((defs, things)),
            Made::Reloaded(news) => {
                self.viewer.definitions_changed(None);
                self.viewer.list_mods(switches::lines_of_colony(&self.console.settings.data, &defs.mods));
                self.viewer.tell(&news);
                self.unsaved_since.get_or_insert_with(Instant::now);
            }
            _ => {}
        }
        Ok(())
    }

    /// The colony is saved as it is, and play goes on in a copy.
    fn reload_and_forget(&mut self) -> Result<(), String> {
        let Some((defs, _)) = self.offered.take() else { return Ok(()) };
        let original = self.colony.save().map_err(|error| printable(&error.to_string()))?;
        self.take_up(defs, true)?;
        self.colony.slot().let_go();
        self.file = None;
        self.colony.begin_saving();
        let name = original.file_name().unwrap_or_default().display();
        self.viewer
            .say(Tone::Notable, printable(&format!("Reloaded, in a copy. The colony as it was stays in {name}.")));
        Ok(())
    }

    fn save(&mut self) -> Result<String, SaveError> {
        let file = self.colony.save()?;
        self.unsaved_since = None;
        self.has_moved_to(&file);
        Ok(printable(&format!("Saved {} to {}.", self.colony.play.world().colony.name, file.display())))
    }

    /// Tells the player if a save has gone to a new file.
    fn has_moved_to(&mut self, file: &Path) -> bool {
        let has_moved = self.file.replace(file.into()).is_some_and(|old| old != file);
        if has_moved {
            let name = file.file_name().unwrap_or_default().display();
            let text = format!("Something else has changed this colony's save, so it is now kept in {name}.");
            self.viewer.say(Tone::Trouble, printable(&text));
        }
        has_moved
    }

    fn grant(&mut self, request: Request) -> ControlFlow<Ending> {
        let defs = Arc::clone(&self.colony.play.world().defs);
        match request {
            Request::QuitUnsaved => return Break(Ending::Quit(Ok(None))),
            Request::Save | Request::SaveAndQuit | Request::SaveAndLeave => return self.save_as_asked(request),
            Request::SwitchMod(place) => self.switch_mod(place),
            Request::ReloadAndForget => {
                if let Err(trouble) = self.reload_and_forget() {
                    self.viewer.definitions_changed(Some(trouble));
                }
            }
            Request::Theme(theme) => {
                if let Err(trouble) = self.console.settings.choose_theme(defs.key(theme)) {
                    self.viewer.say(Tone::Trouble, trouble);
                }
            }
            Request::Bind(action, key) => {
                let news = format!("{}: now on {key}.", action.title());
                self.change_keys(action, news, |preferences| preferences.bind(&defs.keys, action, key));
                if self.colony.play.world().defs.keys.action(key) != Some(action) {
                    self.viewer.say(Tone::Trouble, format!("{key} cannot be given to it while a mod sets these keys."));
                }
            }
            Request::ResetKeys => {
                self.change_keys(Action::ALL[0], "The keys are as they were.".into(), Preferences::forget_keys)
            }
        }
        Continue(())
    }

    fn save_as_asked(&mut self, request: Request) -> ControlFlow<Ending> {
        match (self.save(), request) {
            (Ok(said), Request::Save) => self.viewer.say(Tone::Notable, said),
            (Ok(_), Request::SaveAndLeave) => return Break(Ending::ToTitle),
            (Ok(said), _) => return Break(Ending::Quit(Ok(Some(said)))),
            (Err(error), _) => self.viewer.warn_unsaved(printable(&error.to_string())),
        }
        Continue(())
    }

    /// A stopped game can answer nobody, so it saves and lets go of the colony first.
    fn suspend(&mut self, is_by_key: bool) -> ControlFlow<Ending> {
        let is_saved = self.save().is_ok();
        if is_saved {
            self.colony.slot().release();
        }
        self.console.screen.suspend(is_by_key);
        self.last_input = Instant::now();
        if is_saved && !self.colony.slot().reclaim() { self.give_way() } else { Continue(()) }
    }

    fn give_way(&self) -> ControlFlow<Ending> {
        Break(Ending::Quit(Ok(Some(format!(
            "{} is being played on in another terminal.",
            self.colony.play.world().colony.name
        )))))
    }

    /// mosh, tmux and screen answer for a player who is long gone, so silence counts as well as a stalled link.
    fn pause_if_deserted(&mut self) -> bool {
        let is_over = |limit: &Duration| self.last_input.elapsed() >= *limit && !self.colony.play.controls().stewarded;
        let why = if self.console.screen.lag() > STALLED {
            "The connection stalled".into()
        } else if let Some(limit) = self.console.settings.pause_after.filter(is_over) {
            match limit.as_secs() {
                seconds @ ..120 => format!("No key was pressed for {seconds} s"),
                seconds => format!("No key was pressed for {} minutes", seconds / 60),
            }
        } else {
            return false;
        };
        let is_running = self.speed().is_some();
        if is_running {
            self.colony.play.pause(&format!("{why}, so the game paused and saved."), None);
            self.console.screen.owe(Haste::Routine);
        }
        is_running
    }

    fn keep_safe(&mut self) -> ControlFlow<Ending> {
        if self.pacer.is_time_to_look() && self.colony.is_wanted_elsewhere() && self.save().is_ok() {
            return self.give_way();
        }
        let is_deserted = self.pause_if_deserted();
        let has_ended = std::mem::replace(&mut self.fate, fate(&self.colony)) != self.fate;
        if self.unsaved_since.take_if(|since| is_deserted || has_ended || since.elapsed() >= AUTOSAVE).is_some() {
            self.colony.begin_saving();
            self.console.screen.owe(Haste::Routine);
        }
        let world = self.colony.play.world();
        let has_just_ended = world.colony.ended == Some(world.now());
        match self.colony.saved() {
            Some(Err(error)) => {
                self.unsaved_since.get_or_insert_with(Instant::now);
                self.viewer.say(Tone::Trouble, printable(&format!("Autosave failed. {error}")));
            }
            Some(Ok(file)) if self.has_moved_to(&file) => {}
            Some(Ok(file)) if has_just_ended && file.with_extension("txt").is_file() => {
                let text = format!("The chronicle is in {}.", file.with_extension("txt").display());
                self.viewer.say(Tone::Notable, printable(&text));
            }
            _ => return Continue(()),
        }
        self.console.screen.owe(Haste::Routine);
        Continue(())
    }
}
