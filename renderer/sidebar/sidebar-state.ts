import { create } from 'zustand';

export const useSidebarShown = create<boolean>(() => true);
