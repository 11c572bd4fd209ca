ALTER TABLE `projects` ADD `former_names` text;--> statement-breakpoint
ALTER TABLE `contests` ADD `user_id` integer;--> statement-breakpoint
ALTER TABLE `contests` ADD `contested` text;--> statement-breakpoint
ALTER TABLE `contests` ADD `answer_seen_at` integer;--> statement-breakpoint
CREATE INDEX `contests_user` ON `contests` (`user_id`);--> statement-breakpoint
UPDATE `contests` SET `answer_seen_at` = `answered_at`, `user_id` = (SELECT `user_id` FROM `annotations` WHERE `id` = `contests`.`annotation_id`);
