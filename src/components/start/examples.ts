import {
  BadgeCheck,
  Bike,
  Bug,
  Camera,
  FileCheck,
  GitCompare,
  ListChecks,
  Package,
  RefreshCw,
  Star,
  Hash,
} from 'lucide-react';

/** The files are in public/examples. */
export const EXAMPLES = [
  {
    file: 'compare.json',
    icon: GitCompare,
    title: 'Overlay comparison',
    about: 'bentoo: which packages can go?',
  },
  {
    file: 'check.json',
    icon: RefreshCw,
    title: 'Autoupdate check',
    about: 'bentoo: which bumps are proved?',
  },
  { file: 'snapshot.json', icon: Camera, title: 'Snapshot run', about: 'bentoo: which step failed?' },
  { file: 'manifest.json', icon: Hash, title: 'Manifest regeneration', about: 'bentoo: which fetch broke?' },
  {
    file: 'validate.json',
    icon: ListChecks,
    title: 'Overlay validation',
    about: 'bentoo: which gate failed?',
  },
  {
    file: 'verification.json',
    icon: BadgeCheck,
    title: 'Verification',
    about: 'model-eol: why is it partial?',
  },
  {
    file: 'receipt.json',
    icon: FileCheck,
    title: 'Eval receipt',
    about: 'model-eol: that report’s evidence',
  },
  {
    file: 'compatibility.json',
    icon: Bike,
    title: 'Compatibility result',
    about: 'VeloPair: does the bike fit?',
  },
  { file: 'bundle.json', icon: Package, title: 'Bundle', about: 'VeloPair: with private rider data' },
  { file: 'review.json', icon: Star, title: 'Tool review', about: 'Anchor Terminal: how did it go?' },
  { file: 'faults.json', icon: Bug, title: 'Planted faults', about: 'A run that contradicts itself' },
];
